/* Runs a formula's tape on one block. */
#pragma once

#include "base/machine.h"
#include "formula/formula.h"

/* x and gradient have two rows. `potential` has one, and may be NULL to skip the work that only
 * it needs. `scratch` has formula_scratch_rows rows. */
typedef void tape_eval_kernel(const struct formula *formula, const double *x, double *potential,
                              double *gradient, double *scratch);
KERNEL_DECLARE(tape_eval_kernel, tape_eval);
