/* Random points in the plane, and clouds made of them, for the tests of distances. */
#pragma once

#include <gsl/gsl_rng.h>

#include "base/geometry.h"
#include "kernel/block.h"

typedef struct point scatter_law(gsl_rng *rng);

/* The caller frees the points. */
struct point *scatter_draw(scatter_law *law, size_t count, unsigned long seed);
/* Two-dimensional, and padded with NaN. */
struct cloud scatter_cloud(const struct point *points, size_t count);
void scatter_cloud_free(struct cloud cloud);
/* Root mean square distance between points of the same index. */
double scatter_distance(const struct point *a, const struct point *b, size_t count);

scatter_law scatter_normal, scatter_disc, scatter_ring, scatter_banana, scatter_funnel;
scatter_law scatter_student3, scatter_cauchy, scatter_needle, scatter_two_modes, scatter_nine_modes;
