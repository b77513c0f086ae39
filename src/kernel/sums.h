/* Sums over particles for the measurements, in an order that is the same for every vector width. */
#pragma once

#include "base/machine.h"
#include "kernel/block.h"

struct moment_sums {
    int dim;             /* the first so many coordinates */
    bool cross;          /* every product of two coordinates, or only the squares */
    const double *pivot; /* subtracted first */
};

/* A Gaussian mixture, of which only the coordinates listed tell the components apart. */
struct share_sums {
    int components, coordinate_count;
    bool diagonal;
    const int *coordinates;
    const double *means, *precisions, *log_peaks;
};

/* Distances are taken from several points at once, so that a particle is loaded once for all. */
enum { SUM_POINTS = 4 };

struct sum_kernels {
    /* Adds one block to dim sums, followed by dim squares or the lower triangle of products.
     * `rows` is scratch for dim rows. */
    void (*moments)(const struct moment_sums *job, const struct cloud *cloud, size_t block,
                    double *rows, double *sums);
    /* Adds one block's responsibilities. `rows` is scratch for a row per component. */
    void (*shares)(const struct share_sums *job, const struct cloud *cloud, size_t block,
                   double *rows, double *sums);
    /* From each of SUM_POINTS points to each particle. A point fills whole blocks of `squares`. */
    void (*squared_distances)(const struct cloud *cloud, const double *points, double *squares);
    /* For k from 1 to count. `squares` is in whole blocks, holds no NaN, and is overwritten. */
    double (*kth_smallest)(size_t count, double *squares, size_t k);
    /* The sum of exp(-rate * squares[i]); `squares` is in whole blocks, and is overwritten. */
    double (*gaussian_sum)(size_t count, double *squares, double rate);
};

KERNEL_DECLARE(const struct sum_kernels, sum_kernels);
