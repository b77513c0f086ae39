/* Level lines of a function sampled on a grid, by marching squares. */
#pragma once

#include "metric/outline.h"

/* Node (i, j) lies at x[i], y[j] + shear (x[i] - x[0]); its value is values[j * columns + i]. */
struct contour_grid {
    int columns, rows;
    const double *x, *y, *values;
    double shear;
};

/* Appends the lines along which the function equals `value` to the outline's contours. Values that
 * are not finite count as above it. */
void contour_trace(struct outline *outline, const struct contour_grid *grid, double value,
                   int level);
/* Appends a copy of one line, if it has two points or more. */
void contour_add(struct outline *outline, size_t count, const struct point *points, int level);
/* Cuts away whatever of the contours is outside the set. */
void contour_clip(struct outline *outline, const struct constraint *set);
