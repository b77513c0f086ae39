/* The randomised midpoint method for kinetic Langevin. */
#include "scheme/plan.h"

static void plan_krmid(struct plan *plan, double h)
{
    plan_gradient(plan);
    plan_midpoint(plan, h);
    plan_kick(plan, h);
    plan_remainder(plan, h);
}

const struct scheme scheme_krmid = {
    .name = "krmid",
    .label = "Kinetic midpoint",
    .summary = "Kinetic, with the gradient taken at a random time within the step",
    .kinetic = true,
    .rule = {{PART_NONE, "g ← ∇U(x),  u ~ U(0,1)", "g <- grad U(x), u ~ U(0,1)"},
             {PART_FLOW, "U  free flow for uh", "U  free flow for uh"},
             {PART_MIDPOINT, "m ← x − G(uh) g", "m <- x - G(uh) g"},
             {PART_KICK, "B  v ← v − h ∇U(m)", "B  v <- v - h grad U(m)"},
             {PART_FLOW, "U  free flow for (1−u)h", "U  free flow for (1-u)h"}},
    .plan = plan_krmid,
};
