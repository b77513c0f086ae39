/* Presets written inline, with their laws and their results. Any failure fails the test. */
#pragma once

#include "metric/law.h"
#include "sim/experiment.h"
#include "support/check.h"

/* From YAML in flow style, or from the name of a shipped preset and changes to it in that style. */
struct preset *trial_preset(const char *format, ...) PRINTF_LIKE(1);
struct preset *trial_shipped(const char *name, const char *changes);

/* Of the first lane, on its first two coordinates: the target, or what the scheme pursues. */
struct law *trial_law(const struct preset *preset, bool pursued);

struct trial {
    struct sim *sim;
    struct report reports[MAX_LANES];
};

/* Runs on the calling thread, and frees the preset. */
struct trial trial_run(struct preset *preset, struct experiment experiment);
void trial_clear(struct trial *trial);
