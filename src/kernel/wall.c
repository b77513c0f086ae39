#include "kernel/wall.h"

#include <math.h>

#include "kernel/strays.h"

enum { FEW_EDGES = 4 };

INLINE struct vpoint times_q(const struct wall *wall, struct vpoint p)
{
    return (struct vpoint){dot(point_all((struct point){wall->qxx, wall->qxy}), p),
                           dot(point_all((struct point){wall->qxy, wall->qyy}), p)};
}

/* Each gap is x - P(x) under the Bregman projection P, and zero inside the set. */
INLINE struct vpoint round_disc_gap(const struct wall *wall, struct vpoint p)
{
    struct vpoint y = minus(p, point_all(wall->center));
    vd beyond = vmax(1 - wall->radius / vsqrt(dot(y, y)), vall(0));
    return (struct vpoint){beyond * y.x, beyond * y.y};
}

INLINE struct vpoint polygon_gap(const struct wall *wall, struct vpoint p)
{
    struct vpoint best = p;
    vd least = vall(INFINITY);
    for (const struct edge *edge = wall->edges; edge < wall->edges + wall->edge_count; edge++) {
        struct vpoint from_anchor = minus(p, point_all(edge->anchor));
        vd t = vmin(vmax(dot(from_anchor, point_all(edge->dual)), vall(edge->first)),
                    vall(edge->last));
        struct vpoint gap = advanced(from_anchor, -t, point_all(edge->along));
        /* Only an edge that faces the point can hold its projection. Leaving out the others
         * matters far from the set, where all the distances round to the same value. */
        vmask facing = dot(point_all(edge->normal), p) > edge->offset;
        vd distance = dot(gap, times_q(wall, gap));
        vmask better = facing & (distance < least);
        best = choose(better, gap, best);
        least = vselect(better, distance, least);
    }
    return choose(least < INFINITY, best, point_all((struct point){0, 0}));
}

/* In Q's eigenbasis the projection is q y / (q + mu), for the mu that puts it on the circle. */
INLINE struct vpoint shrunk(const struct wall *wall, struct vpoint y, vd mu, struct vpoint *inverse)
{
    vd along = wall->q_along + mu, across = wall->q_across + mu, both = 1 / (along * across);
    *inverse = (struct vpoint){across * both, along * both};
    return (struct vpoint){wall->q_along * y.x * inverse->x, wall->q_across * y.y * inverse->y};
}

/* For points that are all outside. Newton's passes go on the outside of the loops, so that the
 * long divisions of different vectors overlap. */
static void skewed_disc_gaps(const struct wall *wall, int count, double *points)
{
    struct vpoint axis = point_all(wall->axis), across = {-axis.y, axis.x}, inverse;
    vd mu[BLOCK / DOUBLES];
    double per_radius = 1 / wall->radius;
    for (int i = 0; i < count; i += DOUBLES) {
        struct vpoint y = minus(point_load(points + i), point_all(wall->center));
        point_store(points + i, (struct vpoint){dot(axis, y), dot(across, y)});
        mu[i / DOUBLES] = wall->q_across * (vsqrt(dot(y, y)) * per_radius - 1);
    }
    for (int pass = 0; pass < wall->newton_passes; pass++) {
        for (int i = 0; i < count; i += DOUBLES) {
            struct vpoint p = shrunk(wall, point_load(points + i), mu[i / DOUBLES], &inverse);
            vd slope = dot((struct vpoint){p.x * p.x, p.y * p.y}, inverse), length2 = dot(p, p);
            mu[i / DOUBLES] += (vsqrt(length2) * per_radius - 1) * (length2 / slope);
        }
    }
    for (int i = 0; i < count; i += DOUBLES) {
        struct vpoint y = point_load(points + i);
        struct vpoint gap = minus(y, shrunk(wall, y, mu[i / DOUBLES], &inverse));
        point_store(points + i,
                    advanced((struct vpoint){gap.x * axis.x, gap.x * axis.y}, gap.y, across));
    }
}

static void packed_gaps(const struct wall *wall, const double *x, double *gaps)
{
    _Alignas(VECTOR_BYTES) double packed[2 * BLOCK];
    struct strays strays;
    find_strays(wall, x, NULL, 0, NULL, &strays);
    for (int i = 0; i < strays.count; i += DOUBLES) {
        struct vpoint p = pack(&strays, i, x);
        point_store(packed + i, wall->edge_count == 0 ? p : polygon_gap(wall, p));
    }
    if (wall->edge_count == 0)
        skewed_disc_gaps(wall, strays.count, packed);
    FOR_VECTORS (i)
        point_store(gaps + i, point_all((struct point){0, 0}));
    for (int i = 0; i < strays.count; i += DOUBLES)
        unpack(&strays, i, point_load(packed + i), gaps);
}

static void bregman_gaps(const struct wall *restrict wall, const double *restrict x,
                         double *restrict gaps)
{
    if (wall->edge_count == 0 && wall->newton_passes == 0) {
        FOR_VECTORS (i)
            point_store(gaps + i, round_disc_gap(wall, point_load(x + i)));
    } else if (wall->edge_count > 0 && wall->edge_count <= FEW_EDGES) {
        FOR_VECTORS (i)
            point_store(gaps + i, polygon_gap(wall, point_load(x + i)));
    } else {
        packed_gaps(wall, x, gaps);
    }
}

/* The factor, at least 1, by which the set must grow about the gauge centre to reach a point. */
INLINE vd gauge(const struct wall *wall, struct vpoint p, struct vpoint *slope)
{
    struct vpoint y = minus(p, point_all(wall->gauge_center));
    if (wall->edge_count == 0) {
        struct point e = {wall->gauge_center.x - wall->center.x,
                          wall->gauge_center.y - wall->center.y};
        double room = wall->radius * wall->radius - (e.x * e.x + e.y * e.y);
        vd lean = dot(point_all(e), y), root = vsqrt(vfma(lean, lean, room * dot(y, y)));
        vd factor = (lean + root) * (1 / room), per_root = 1 / vmax(root, vall(1e-300));
        *slope = advanced(y, factor, point_all(e));
        *slope = (struct vpoint){slope->x * per_root, slope->y * per_root};
        return vmax(factor, vall(1));
    }
    vd most = vall(1);
    *slope = point_all((struct point){0, 0});
    for (const struct edge *edge = wall->edges; edge < wall->edges + wall->edge_count; edge++) {
        vd factor = dot(point_all(edge->gauge), y);
        *slope = choose(factor > most, point_all(edge->gauge), *slope);
        most = vmax(factor, most);
    }
    return most;
}

INLINE void add_penalty(const struct wall *wall, vd pull, struct vpoint direction, vd distance,
                        int i, double *gradient, double *potential)
{
    point_store(gradient + i, advanced(point_load(gradient + i), pull, direction));
    if (potential)
        vstore(potential + i, vfma(vall(wall->stiffness / 2), distance, vload(potential + i)));
}

static void penalise(const struct wall *restrict wall, const double *restrict x,
                     double *restrict gradient, double *restrict potential)
{
    if (wall->gauge) {
        FOR_VECTORS (i) {
            struct vpoint slope;
            vd over = gauge(wall, point_load(x + i), &slope) - 1;
            add_penalty(wall, over * wall->stiffness, slope, over * over, i, gradient, potential);
        }
        return;
    }
    _Alignas(VECTOR_BYTES) double gaps[2 * BLOCK];
    bregman_gaps(wall, x, gaps);
    FOR_VECTORS (i) {
        struct vpoint gap = point_load(gaps + i), pull = times_q(wall, gap);
        add_penalty(wall, vall(wall->stiffness), pull, dot(gap, pull), i, gradient, potential);
    }
}

static void project(const struct wall *restrict wall, double *restrict x)
{
    if (wall->gauge) {
        FOR_VECTORS (i) {
            struct vpoint p = point_load(x + i), center = point_all(wall->gauge_center), slope;
            vd factor = gauge(wall, p, &slope);
            point_store(x + i,
                        choose(factor > 1, advanced(center, 1 / factor, minus(p, center)), p));
        }
        return;
    }
    _Alignas(VECTOR_BYTES) double gaps[2 * BLOCK];
    bregman_gaps(wall, x, gaps);
    FOR_VECTORS (i)
        point_store(x + i, minus(point_load(x + i), point_load(gaps + i)));
}

static int count_outside(const struct wall *wall, double margin, const double *x, int filled)
{
    int inside = 0;
    FOR_VECTORS (i) {
        struct vpoint p = point_load(x + i);
        /* A huge polygon's margin would swallow what is plainly outside an edge near the origin. */
        vd own = vmin(vall(margin), 1e-9 * (vabs(p.x) + vabs(p.y)));
        inside += vcount(excess(wall, p, wall->edge_count ? own : vall(margin)) <= 0, filled - i);
    }
    return filled - inside;
}

const struct wall_kernel KERNEL(wall_kernel) = {
    .penalise = penalise,
    .project = project,
    .count_outside = count_outside,
};
