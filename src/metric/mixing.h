/* The mixing time: the first step from which W2 stays within eps for MIXING_RUN steps. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MIXING_RUN = 20 };

/* Starts zeroed. */
struct mixing {
    bool within, reached;
    uint64_t since; /* the first step of the present run within eps */
};

/* Steps must go up, and may have gaps: a run from step k is complete at the first measurement at
 * or after k + 19. A NaN breaks the run. */
void mixing_add(struct mixing *mixing, uint64_t step, double w2, double eps);
/* NaN if not reached. */
double mixing_time(const struct mixing *mixing);
