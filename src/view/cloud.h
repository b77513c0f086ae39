/* A lane's particles in its picture, as dots or as a density. */
#pragma once

#include "view/board.h"

/* The raster on the dots of a board, and its smoothed density on half cells. */
struct shading {
    struct board board;
    const struct raster *raster;
    const uint32_t *counts, *firsts; /* per dot */
    uint32_t *resampled;             /* holds both if the raster was made for another board */
    float *density;                  /* particles per half cell */
    double peak;                     /* what a Gaussian as crowded as this cloud would reach */
};

struct shading cloud_shade(const struct board *board, const struct raster *raster);
void cloud_release(struct shading *shading);
/* One density scale for several lanes. Zeroed shadings are passed over. */
double cloud_shared_peak(const struct shading *shadings, int count);
/* `peak` is the share of the particles in a half cell that gets the top of the ramp. The boundary
 * of the set may be empty. */
void cloud_draw(const struct shading *shading, double peak, const struct polyline *boundary);
void cloud_draw_density(const struct shading *shading, double peak);
