/* Potentials and projections at arbitrary points, by the kernels that step the particles. */
#pragma once

#include "kernel/block.h"
#include "kernel/force.h"
#include "target/constraint.h"
#include "target/target.h"

/* A target's exact gradient, and a penalty, as the kernels want them. The force borrows. */
struct force potential_force(const struct target *target);
void wall_prepare(struct wall *wall, const struct penalty *penalty);
/* The same with the Euclidean projection, for the schemes that keep to the set. */
void wall_prepare_hard(struct wall *wall, const struct constraint *set);

/* U, plus the penalty unless that is NULL, at `count` points of target->dim values each.
 * `potential` or `gradient` may be NULL. A Gaussian's and a regression's U are not normalised. */
void potential_evaluate(enum isa isa, const struct target *target, const struct penalty *penalty,
                        size_t count, const double *points, double *potential, double *gradient);

/* The penalty's projection P of each point, which is the point itself inside the set. */
void potential_project(enum isa isa, const struct penalty *penalty, size_t count,
                       const struct point *points, struct point *projected);

/* How many particles of a plane cloud are outside the set by more than rounding, or not finite. */
size_t potential_count_outside(struct machine machine, const struct constraint *set,
                               const struct cloud *cloud);
