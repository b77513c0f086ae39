#include "metric/mixing.h"

#include <math.h>

void mixing_add(struct mixing *mixing, uint64_t step, double w2, double eps)
{
    if (mixing->reached)
        return;
    if (!mixing->within)
        mixing->since = step;
    mixing->within = w2 <= eps;
    mixing->reached = mixing->within && step - mixing->since >= MIXING_RUN - 1;
}

double mixing_time(const struct mixing *mixing)
{
    return mixing->reached ? (double)mixing->since : NAN;
}
