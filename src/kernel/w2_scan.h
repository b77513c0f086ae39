/* The inner loops of W2. Each gives the same bits on every instruction set. */
#pragma once

#include <stdint.h>

#include "base/geometry.h"
#include "base/machine.h"
#include "kernel/block.h"

/* The widest vector, in doubles. */
enum { W2_STRIDE = 8 };

/* Maps a position p to (p - origin) * scale. */
struct w2_frame {
    struct point origin;
    double scale;
};

/* Weighted sums over points, in a frame. */
struct w2_sums {
    double x, y, xx, yy, xy, mass;
};

/* One block of points: BLOCK values in each row, of which `count` are used. */
struct w2_rows {
    const double *x, *y, *weight;
    int count;
    const double *upcoming; /* two rows to fetch into the cache meanwhile, or NULL */
};

/* Bins are squares near the origin and widen in proportion to the distance from it: there are
 * 2^W2_OCTAVE_BITS of them each time that 1 + |coordinate| doubles. */
enum { W2_OCTAVE_BITS = 5 };

/* Only bins that hold something take up room. */
struct w2_bins {
    int half;             /* bins on each side of the origin; the last has no outer edge */
    uint32_t *slot;       /* by bin: where its sums are, or 0 */
    uint32_t *bin;        /* by slot */
    struct w2_sums *sums; /* by slot, from 1 */
    uint32_t used;
};

static inline struct w2_sums *w2_bins_at(struct w2_bins *bins, uint32_t bin)
{
    if (!bins->slot[bin]) {
        bins->slot[bin] = ++bins->used;
        bins->bin[bins->used] = bin;
        bins->sums[bins->used] = (struct w2_sums){0};
    }
    return &bins->sums[bins->slot[bin]];
}

static inline void w2_sums_add(struct w2_sums *to, struct w2_sums more)
{
    *to = (struct w2_sums){to->x + more.x,   to->y + more.y,   to->xx + more.xx,
                           to->yy + more.yy, to->xy + more.xy, to->mass + more.mass};
}

struct w2_extent {
    double mass, x, y, squares;
    double reach; /* the largest |coordinate| */
};

struct w2_scan {
    struct w2_extent (*extent)(const struct w2_rows *rows, const struct w2_frame *frame);
    void (*bin)(const struct w2_rows *rows, const struct w2_frame *frame, struct w2_bins *bins);
    /* For each remainder of j by W2_STRIDE, the j below 2^16 at which the price
     * |from - (x[j], y[j])|^2 + toll[j] - budget is least, to ten digits. The arrays are read up
     * to the next multiple of W2_STRIDE, where the tolls must be DBL_MAX. */
    void (*shortlist)(const double *x, const double *y, const double *toll, int count,
                      struct point from, double budget, uint16_t best[W2_STRIDE]);
};

KERNEL_DECLARE(const struct w2_scan, w2_scan);
