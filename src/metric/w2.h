/* W2 between a whole cloud and a reference law in the plane, in two stages: a sketch, which reads
 * every particle twice, and a solve, which can run on another thread. docs/w2.md has the method.
 * Results depend on neither the threads nor the instruction set. */
#pragma once

#include "base/geometry.h"
#include "base/machine.h"
#include "kernel/block.h"

/* All that a solve needs of one side. Immutable; NULL if a point is not finite. */
struct w2_sketch *w2_sketch_of_law(struct machine machine, const struct weighted_points *law);
/* Of the first two coordinates (the second is 0 in one dimension), at the resolution that suits a
 * cloud of `particles`. */
struct w2_sketch *w2_sketch_of_cloud(struct machine machine, const struct cloud *cloud,
                                     size_t particles);
void w2_sketch_free(struct w2_sketch *sketch);

/* At the resolution of `cloud`. NaN if either is NULL or the estimate failed. */
double w2_solve(enum isa isa, const struct w2_sketch *cloud, const struct w2_sketch *law);

/* The same estimator at its finest, between two samples whose counts may differ. */
double w2_between(struct machine machine, const struct cloud *a, const struct cloud *b);
