/* The randomised midpoint method for the overdamped equation. */
#include "scheme/plan.h"

static void plan_rmid(struct plan *plan, double h)
{
    plan_gradient(plan);
    plan_midpoint(plan, h);
    plan_descend(plan, h);
    plan_remainder(plan, h);
}

const struct scheme scheme_rmid = {
    .name = "rmid",
    .label = "Random midpoint",
    .summary = "Overdamped, with the gradient taken at a random time within the step",
    .rule = {{PART_NOISE, "w ← √(2uh) ξ,  u ~ U(0,1)", "w <- sqrt(2uh) xi"},
             {PART_MIDPOINT, "m ← x + w − uh ∇U(x)", "m <- x + w - uh grad U(x)"},
             {PART_DRIFT, "x ← x + w − h ∇U(m)", "x <- x + w - h grad U(m)"},
             {PART_NOISE, "      + √(2(1−u)h) ξ′", "     + sqrt(2(1-u)h) xi2"}},
    .limit_formula = "1.596/L",
    .plan = plan_rmid,
};
