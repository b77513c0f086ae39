/* The splitting U B U: CUBU in arXiv 2603.23397. */
#include "scheme/plan.h"

static void plan_ubu(struct plan *plan, double h)
{
    plan_flow(plan, h / 2);
    plan_gradient(plan);
    plan_kick(plan, h);
    plan_flow(plan, h / 2);
}

#define UBU                                                                            \
    .rule = {{PART_FLOW, "U  exact free flow for h/2", "U  exact free flow for h/2"},  \
             {PART_KICK, "B  v ← v − h ∇U(x)", "B  v <- v - h grad U(x)"},             \
             {PART_FLOW, "U  exact free flow for h/2", "U  exact free flow for h/2"}}, \
    .kinetic = true, .plan = plan_ubu

const struct scheme scheme_ubu = {
    .name = "ubu",
    .alias = "cubu",
    .label = "UBU",
    .summary = "A kick between two halves of the exact force-free flow (CUBU)",
    UBU,
};

const struct scheme scheme_sms_ubu = {
    .name = "sms-ubu",
    .label = "SMS-UBU",
    .summary = "UBU with mini-batches in shuffled sweeps, there and back",
    .sweeps = true,
    UBU,
};

const struct scheme scheme_sg_cubu = {
    .name = "sg-cubu",
    .alias = "sg-ubu",
    .label = "SG-CUBU",
    .summary = "ubu with a stochastic gradient",
    .stochastic = true,
    .shorthand = true,
    UBU,
};
