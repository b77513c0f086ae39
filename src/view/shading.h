/* A raster on the dots of a board, its smoothed density on half cells, and the inks for that. */
#pragma once

#include <math.h>

#include "view/board.h"

struct shading {
    struct board board;
    const struct raster *raster;
    const uint32_t *counts, *firsts; /* per dot */
    uint32_t *resampled;             /* holds both if the raster was made for another board */
    float *density;                  /* particles per half cell */
    double peak;                     /* what a Gaussian as crowded as this cloud would reach */
    float top; /* the density that gets the top of the ramp; for the caller to set */
};

struct shading shading_of(const struct board *board, const struct raster *raster);
void shading_clear(struct shading *shading);
/* One scale for several lanes: the share of the particles in a half cell that gets the top of the
 * ramp. Zeroed shadings are passed over. */
double shading_shared_peak(const struct shading *shadings, int count);

/* The power 3/4, up to 1: enough to lift the tails without flattening the core. */
static inline float shade_of(float share)
{
    float root = share < 1 ? sqrtf(share) : 1;
    return root * sqrtf(root);
}

/* `shade` runs from 0 to 1, and `lowest` is the level of the ramp that 0 gets. */
int shading_ink(const struct screen *screen, float shade, int levels, int lowest);
int shading_leak_ink(const struct screen *screen, float shade, int lowest);
