/* A raster's counts, smoothed just enough to shade by. */
#pragma once

#include "frame/frame.h"

struct density {
    struct window window;
    int columns, rows;
    double *shares; /* of all particles, per bin, row by row from the top; for the caller to free */
    double peak, in_view;
};

struct density density_of(const struct raster *raster);
/* One top of the colour scale for several lanes. */
double density_shared_peak(const struct density densities[], int count);
/* Zero outside the window. */
double density_at(const struct density *density, struct point at);
