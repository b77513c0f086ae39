/* Random numbers for a block. Every particle has its own xoshiro128++ stream, so its path does
 * not depend on which thread or vector lane it is in. */
#pragma once

#include "base/machine.h"

/* A block's streams are rows of 32-bit words: the generator's four, and the key of the particle's
 * present shuffle of the data. */
enum { SHUFFLE_KEY_ROW = 4, STREAM_ROWS = 5 };

struct noise {
    void (*seed)(uint32_t *streams, uint64_t seed, uint64_t first_particle);
    /* Twice `pairs` rows of N(0, 1), exact to single precision and at most 6.56 in size. */
    void (*normals)(uint32_t *streams, int pairs, double *rows);
    /* One row, strictly between 0 and 1. */
    void (*uniforms)(uint32_t *streams, double *row);
    /* One row of the logs of such numbers, to single precision. */
    void (*log_uniforms)(uint32_t *streams, double *row);
    /* One row, from 0 to `count` - 1. */
    void (*indices)(uint32_t *streams, uint32_t count, uint32_t *row);
    void (*reshuffle)(uint32_t *streams);
    /* A row for each of some positions, from `first`, in each particle's shuffle of 0 to
     * `count` - 1. */
    void (*shuffled)(const uint32_t *streams, uint32_t count, uint32_t first, int positions,
                     uint32_t *rows);
};

KERNEL_DECLARE(const struct noise, noise);
