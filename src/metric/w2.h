/* W2 between a whole cloud and a reference law in the plane, in two stages: a sketch, which reads
 * every particle twice, and a solve, which can run on another thread. docs/w2.md has the method.
 * Results depend on neither the threads nor the instruction set. */
#pragma once

#include "base/geometry.h"
#include "base/machine.h"
#include "kernel/block.h"

/* Immutable and shared between threads. Copies what it needs. */
struct w2_reference *w2_reference_new(struct machine machine, const struct weighted_points *law);
struct w2_reference *w2_reference_hold(struct w2_reference *reference);
void w2_reference_release(struct w2_reference *reference);

/* Of the first two coordinates (the second is 0 in one dimension). It holds the reference and
 * nothing of the cloud. NULL if a particle is not finite. */
struct w2_sketch *w2_sketch_new(struct machine machine, struct w2_reference *reference,
                                const struct cloud *cloud);
/* At the resolution that a cloud of `particles` would get, for a smaller one that imitates it. */
struct w2_sketch *w2_sketch_as(struct machine machine, struct w2_reference *reference,
                               const struct cloud *cloud, size_t particles);
void w2_sketch_free(struct w2_sketch *sketch);

/* Keeps nothing between solves, so a sketch always gives the same number. */
struct w2_solver *w2_solver_new(struct machine machine);
void w2_solver_free(struct w2_solver *solver);
/* NaN if the estimate failed. */
double w2_solve(struct w2_solver *solver, const struct w2_sketch *sketch);

/* The same estimator at its finest, between two samples whose counts may differ. */
double w2_between(struct machine machine, const struct cloud *a, const struct cloud *b);
