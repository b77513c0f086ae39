/* The laws and the results of presets. Any failure fails the test. */
#pragma once

#include "measure/experiment.h"
#include "metric/law.h"
#include "support/presets.h"

/* A shipped preset, with a map of changes in flow style. */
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
