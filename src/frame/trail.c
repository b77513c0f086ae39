#include "frame/trail.h"

#include "base/alloc.h"
#include "metric/autocorrelation.h"

enum { LONGEST_SERIES = 4096, SHORTEST_SERIES = 16 };

struct trail *trail_new(const struct lane *lane)
{
    struct trail *trail = alloc_zeroed(1, sizeof *trail);
    const int *shown = lane->settings->display.coordinates;
    double values[LONGEST_SERIES];
    for (int axis = 0; axis < 2 && shown[axis] >= 0; axis++) {
        trail->count = chain_latest(&lane->chain, shown[axis], TRAIL_POINTS, values);
        for (size_t i = 0; i < trail->count; i++)
            *(axis ? &trail->points[i].y : &trail->points[i].x) = values[i];
    }

    uint64_t burn_in = lane->settings->burn_in;
    uint64_t settled = lane->steps > burn_in ? lane->steps - burn_in : 0;
    size_t count = chain_latest(&lane->chain, shown[0],
                                settled < LONGEST_SERIES ? settled : LONGEST_SERIES, values);
    size_t lags = count / 2 < TRAIL_LAGS ? count / 2 : TRAIL_LAGS;
    if (count >= SHORTEST_SERIES && autocorrelation(count, values, lags, trail->autocorrelation))
        trail->lag_count = (int)lags;
    return trail;
}
