/* Projections onto a convex set, the penalties built on them, and reflection off it. */
#pragma once

#include "base/geometry.h"
#include "base/machine.h"

enum { WALL_MAX_EDGES = 256 };

struct edge {
    /* The edge is anchor + t along, for t from first to last. The anchor is its point nearest the
     * origin, so that a far vertex costs the particles none of their digits. */
    struct point anchor, along;
    double first, last;
    struct point normal; /* outward, of length 1 */
    double offset;       /* normal . anchor */
    struct point dual;   /* Q along / (along' Q along) */
    struct point gauge;  /* normal over the distance from the gauge centre */
};

/* A set with its projection, in the form that the kernels want; see wall_prepare. */
struct wall {
    bool gauge;
    double stiffness;     /* 1 / lambda^2 */
    double qxx, qxy, qyy; /* the Bregman matrix Q */
    struct point gauge_center;

    struct point center; /* of a disc, which has no edges */
    double radius;
    struct point axis; /* Q's first eigenvector */
    double q_along, q_across;
    int newton_passes; /* 0 if Q is a multiple of the identity */

    int edge_count;
    struct edge edges[WALL_MAX_EDGES];
};

/* Positions, velocities and gradients are a block's two rows. */
struct wall_kernel {
    /* Adds the penalty's gradient, and its value unless `potential` is NULL. */
    void (*penalise)(const struct wall *wall, const double *x, double *gradient, double *potential);
    void (*project)(const struct wall *wall, double *x);
    /* How many of the first `filled` are not within `margin` of the set. */
    int (*count_outside)(const struct wall *wall, double margin, const double *x, int filled);
};

KERNEL_DECLARE(const struct wall_kernel, wall_kernel);

/* Flies for a time, bouncing off the boundary from inside. */
typedef void flight_kernel(const struct wall *wall, double time, double *x, double *velocity);
KERNEL_DECLARE(flight_kernel, wall_reflect);
