/* A lane's measurements over a run, in bounded memory: old points are thinned as it grows. */
#pragma once

#include "sim/report.h"

struct curve_point {
    double position[3]; /* by enum plot_axis */
    struct metric_value metrics[METRIC_COUNT];
    unsigned measured; /* enum measure: tells a failed estimate, which is a gap, from none */
};

/* Starts zeroed. */
struct curve {
    size_t count;
    struct curve_point *points;
};

/* Steps must not go down; a report for the latest step is merged into its point. */
void curve_add(struct curve *curve, const struct report *report, unsigned measured, double eps);
/* Forgets what came after a step, for undo. */
void curve_rewind(struct curve *curve, uint64_t step);
/* From w2_gaussian where it exists, else w2, on the measured steps; NaN if not reached. */
double curve_mixing_time(const struct curve *curve);
struct curve curve_copy(const struct curve *curve);
void curve_clear(struct curve *curve);
