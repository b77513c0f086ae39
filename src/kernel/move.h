/* Applying moves to a block. */
#pragma once

#include "kernel/noise.h"
#include "kernel/program.h"

/* Rows of one block, with room for four rows of normals. */
struct block_state {
    int dim;
    double *x, *v, *gradient, *z;
    uint32_t *streams;
    const struct noise *noise;
};

struct move_kernel {
    void (*move)(const struct move *move, const struct block_state *block);
    void (*anneal)(const struct program *program, const struct block_state *block);
    /* Free motion with a row of each coefficient (kernel/coefficients.h). */
    void (*free_motion)(const struct program *program, const double *coefficients,
                        const struct block_state *block);
};

KERNEL_DECLARE(const struct move_kernel, move_kernel);
