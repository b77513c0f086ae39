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

struct sum_kernels {
    /* Adds one block to dim sums, followed by dim squares or the lower triangle of products.
     * `rows` is scratch for dim rows. */
    void (*moments)(const struct moment_sums *job, const struct cloud *cloud, size_t block,
                    double *rows, double *sums);
    /* Adds one block's responsibilities. `rows` is scratch for a row per component. */
    void (*shares)(const struct share_sums *job, const struct cloud *cloud, size_t block,
                   double *rows, double *sums);
    /* From a point to each particle, filling whole blocks of `squares`. */
    void (*squared_distances)(const struct cloud *cloud, const double *point, double *squares);
    /* The sum of exp(-rate * squares[i]); `squares` is in whole blocks, and is overwritten. */
    double (*gaussian_sum)(size_t count, double *squares, double rate);
};

KERNEL_DECLARE(const struct sum_kernels, sum_kernels);
