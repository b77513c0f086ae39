/* How particles lie in memory: in blocks, each holding one row of BLOCK values per coordinate. */
#pragma once

#include <stddef.h>

/* Long enough to hide what a pass costs to start, and short enough for a plane block with its
 * working rows to fit a 32 kB cache. */
enum { BLOCK = 256 };

/* A view of positions, aligned for any vector. The last block is padded to its full size with
 * values that may be anything and must be ignored. */
struct cloud {
    const double *x;
    size_t count;
    int dim;
};

static inline size_t blocks_for(size_t count)
{
    return (count + BLOCK - 1) / BLOCK;
}

/* How many of a block's places hold real particles. */
static inline int block_filled(size_t count, size_t block)
{
    return count - block * BLOCK < BLOCK ? (int)(count - block * BLOCK) : BLOCK;
}

static inline size_t block_index(int dim, size_t particle, int coordinate)
{
    return (particle / BLOCK * (size_t)dim + (size_t)coordinate) * BLOCK + particle % BLOCK;
}

static inline const double *cloud_row(const struct cloud *cloud, size_t block, int coordinate)
{
    return cloud->x + block_index(cloud->dim, block * BLOCK, coordinate);
}

static inline double cloud_at(const struct cloud *cloud, size_t particle, int coordinate)
{
    return cloud->x[block_index(cloud->dim, particle, coordinate)];
}
