/* A law in the plane cut into cells, each of which remembers its mass, mean and covariance. */
#pragma once

#include "kernel/w2_scan.h"

struct w2_cell {
    double mass;
    struct point mean;
    double xx, yy, xy;
};

/* Cell k > 0 was cut off from cell parent[k] < k, after all the cells before it, and was the
 * lighter part. So the first k cells, each joined with its later offspring, are a coarser cut. */
struct w2_cells {
    int count;
    struct w2_cell *cell;
    int *parent;
};

/* Gathers `pieces` into at most `most` cells, always cutting the one with the largest squared
 * error. Pieces at the same position stay together. Reorders the pieces. */
struct w2_cells w2_cells_cut(struct w2_cell *pieces, size_t count, int most);
/* A copy as it was at `most` cells. */
struct w2_cells w2_cells_coarsen(const struct w2_cells *cells, int most);
void w2_cells_free(struct w2_cells *cells);

/* Either mass may be 0, but not both. */
struct w2_cell w2_cell_join(struct w2_cell a, struct w2_cell b);
/* From sums taken about `origin`. */
struct w2_cell w2_cell_of(struct w2_sums sums, struct point origin);
