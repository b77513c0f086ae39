/* The path of one particle: its latest positions, and its average since the burn-in. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct chain {
    int dim;
    size_t capacity; /* 131,072 / dim positions, and at least 1,024 */
    uint64_t length; /* positions ever added; the first is the start */
    double *ring;
    uint64_t averaged; /* positions after step `burn_in` */
    double *sum;
};

/* Copies up to `most` of the latest values of a coordinate, oldest first. Returns how many. */
size_t chain_latest(const struct chain *chain, int coordinate, size_t most, double *values);
/* The ergodic average; NaN during the burn-in. */
double chain_average(const struct chain *chain, int coordinate);

/* Begins at a position whose coordinates are `stride` apart. The chain may be zeroed or in use. */
void chain_begin(struct chain *chain, int dim, const double *position, size_t stride);
/* The positions after steps `first_step`, `first_step` + 1, ..., one after another. */
void chain_add(struct chain *chain, const double *positions, size_t count, uint64_t first_step,
               uint64_t burn_in);
/* Forgets the average, so that it starts again with the next position. */
void chain_restart_average(struct chain *chain);
struct chain chain_copy(const struct chain *chain);
void chain_clear(struct chain *chain);
size_t chain_bytes(const struct chain *chain);
