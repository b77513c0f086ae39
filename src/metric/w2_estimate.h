/* W2 between two laws from their summaries. */
#pragma once

#include "metric/w2_summary.h"

/* At the resolution of `a`. NaN if the transport problem was not solved or the distance is beyond a
 * double. */
double w2_estimate(enum isa isa, const struct w2_summary *a, const struct w2_summary *b);
