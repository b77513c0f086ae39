/* Settings and sims from YAML written in a test. Anything refused fails the test. */
#pragma once

#include "sim/sim.h"
#include "support/check.h"

/* A preset from printf arguments. */
struct preset *setup_preset(const char *format, ...) PRINTF_LIKE(1);
/* Takes over the preset. */
struct sim *setup_sim(struct preset *preset, struct machine machine);
/* The preset keys among a reference case's `params`, with `more` laid over them. */
struct preset *setup_from_case(const struct node *entry, const char *more);
void setup_advance(struct sim *sim, uint64_t steps);
/* An action as in a timeline: "{set: {h: 0.5}}". */
void setup_apply(struct sim *sim, const char *action);

static inline struct machine setup_machine(void)
{
    return (struct machine){.isa = isa_best()};
}
