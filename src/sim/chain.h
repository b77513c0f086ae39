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
