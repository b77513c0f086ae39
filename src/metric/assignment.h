/* Exact W2 between equally many points in the plane, by the best one-to-one matching. */
#pragma once

#include "base/machine.h"
#include "kernel/block.h"

enum { ASSIGNMENT_MOST_POINTS = 20000 };

/* Of the first two coordinates. More points than the above, or unequal counts, are bad input. */
bool assignment_w2(struct machine machine, const struct cloud *a, const struct cloud *b, double *w2,
                   ds_error *error);
