/* Shapes in the plane. */
#pragma once

#include <stddef.h>

struct point {
    double x, y;
};

struct segment {
    struct point from, to;
};

struct window {
    double left, right, bottom, top;
};

/* A discrete law: weights are positive and add up to 1. */
struct weighted_points {
    size_t count;
    double *x, *y, *weight;
};
