#include "sim/chain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

enum { RING_VALUES = 131072, LEAST_CAPACITY = 1024 };

static size_t held(const struct chain *chain)
{
    return chain->length < chain->capacity ? chain->length : chain->capacity;
}

/* Not zeroed, so a short chain touches only the pages that it uses. */
static double *new_ring(const struct chain *chain)
{
    return alloc_resize(NULL, chain->capacity * chain->dim, sizeof(double));
}

void chain_begin(struct chain *chain, int dim, const double *position, size_t stride)
{
    chain_clear(chain);
    chain->dim = dim;
    chain->capacity = RING_VALUES / dim > LEAST_CAPACITY ? RING_VALUES / dim : LEAST_CAPACITY;
    chain->ring = new_ring(chain);
    chain->sum = alloc_zeroed((size_t)dim, sizeof(double));
    for (int j = 0; j < dim; j++)
        chain->ring[j] = position[j * stride];
    chain->length = 1;
}

void chain_add(struct chain *chain, const double *positions, size_t count, uint64_t first_step,
               uint64_t burn_in)
{
    size_t dim = (size_t)chain->dim, place = chain->length % chain->capacity;
    for (size_t k = 0; k < count; k++, positions += dim) {
        bool counts = first_step + k > burn_in;
        for (size_t j = 0; j < dim; j++) {
            chain->ring[place * dim + j] = positions[j];
            chain->sum[j] += counts ? positions[j] : 0;
        }
        chain->averaged += counts;
        place = place + 1 == chain->capacity ? 0 : place + 1;
    }
    chain->length += count;
}

void chain_restart_average(struct chain *chain)
{
    memset(chain->sum, 0, sizeof(double) * chain->dim);
    chain->averaged = 0;
}

size_t chain_latest(const struct chain *chain, int coordinate, size_t most, double *values)
{
    size_t count = held(chain) < most ? held(chain) : most;
    for (size_t k = 0; k < count; k++)
        values[k] =
            chain->ring[(chain->length - count + k) % chain->capacity * chain->dim + coordinate];
    return count;
}

double chain_average(const struct chain *chain, int coordinate)
{
    return chain->averaged ? chain->sum[coordinate] / (double)chain->averaged : NAN;
}

struct chain chain_copy(const struct chain *chain)
{
    struct chain copy = *chain;
    copy.ring = memcpy(new_ring(chain), chain->ring, held(chain) * chain->dim * sizeof(double));
    copy.sum = alloc_copy(chain->sum, (size_t)chain->dim, sizeof(double));
    return copy;
}

void chain_clear(struct chain *chain)
{
    free(chain->ring);
    free(chain->sum);
    *chain = (struct chain){0};
}

size_t chain_bytes(const struct chain *chain)
{
    return chain->capacity * chain->dim * sizeof(double);
}
