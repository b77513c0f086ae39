#include "kernel/wall.h"

#include <math.h>

#include "kernel/simd.h"

enum { MAX_BOUNCES = 16, FEW_EDGES = 4 };

/* A vector of points. */
struct vpoint {
    vd x, y;
};

INLINE struct vpoint point_all(struct point p)
{
    return (struct vpoint){vall(p.x), vall(p.y)};
}

INLINE struct vpoint point_load(const double *rows)
{
    return (struct vpoint){vload(rows), vload(rows + BLOCK)};
}

INLINE void point_store(double *rows, struct vpoint p)
{
    vstore(rows, p.x);
    vstore(rows + BLOCK, p.y);
}

INLINE struct vpoint minus(struct vpoint a, struct vpoint b)
{
    return (struct vpoint){a.x - b.x, a.y - b.y};
}

/* a + t b */
INLINE struct vpoint advanced(struct vpoint a, vd t, struct vpoint b)
{
    return (struct vpoint){vfma(t, b.x, a.x), vfma(t, b.y, a.y)};
}

INLINE vd dot(struct vpoint a, struct vpoint b)
{
    return vfma(a.x, b.x, a.y * b.y);
}

INLINE struct vpoint choose(vmask where, struct vpoint then, struct vpoint otherwise)
{
    return (struct vpoint){vselect(where, then.x, otherwise.x),
                           vselect(where, then.y, otherwise.y)};
}

INLINE struct vpoint times_q(const struct wall *wall, struct vpoint p)
{
    return (struct vpoint){dot(point_all((struct point){wall->qxx, wall->qxy}), p),
                           dot(point_all((struct point){wall->qxy, wall->qyy}), p)};
}

/* Positive where a point is beyond the margin, and NaN where it is not a number. */
INLINE vd excess(const struct wall *wall, struct vpoint p, vd margin)
{
    if (wall->edge_count == 0) {
        struct vpoint y = minus(p, point_all(wall->center));
        return dot(y, y) - (wall->radius + margin) * (wall->radius + margin);
    }
    vd most = vall(-INFINITY);
    for (const struct edge *edge = wall->edges; edge < wall->edges + wall->edge_count; edge++)
        most = vmax(most, dot(point_all(edge->normal), p) - edge->offset);
    return most - margin;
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

/* Costly work is needed only for the few particles outside, so they are packed together. */
struct strays {
    int count, places[BLOCK];
};

/* With `velocity`, the particles first fly straight for a time; those that this would take outside
 * are the strays, and stay where they were. */
INLINE void find_strays(const struct wall *restrict wall, const double *x, const double *velocity,
                        double time, double *flown, struct strays *strays)
{
    int count = 0;
    for (int first = 0; first < BLOCK; first += 64) {
        uint64_t outside = 0;
#pragma GCC unroll 8
        for (int i = 0; i < 64; i += DOUBLES) {
            struct vpoint p = point_load(x + first + i);
            struct vpoint end =
                velocity ? advanced(p, vall(time), point_load(velocity + first + i)) : p;
            vmask stray = excess(wall, end, vall(0)) > 0;
            if (velocity)
                point_store(flown + first + i, choose(stray, p, end));
            outside |= (uint64_t)vlanes(stray) << i;
        }
        for (; outside; outside &= outside - 1)
            strays->places[count++] = first + __builtin_ctzll(outside);
    }
    strays->count = count;
    for (; count % DOUBLES; count++) /* the last vector is filled with repeats from itself */
        strays->places[count] = strays->places[count - 1];
}

INLINE struct vpoint pack(const struct strays *strays, int first, const double *rows)
{
    double x[DOUBLES], y[DOUBLES];
    for (int i = 0; i < DOUBLES; i++) {
        x[i] = rows[strays->places[first + i]];
        y[i] = rows[BLOCK + strays->places[first + i]];
    }
    return (struct vpoint){vload(x), vload(y)};
}

INLINE void unpack(const struct strays *strays, int first, struct vpoint packed, double *rows)
{
    for (int i = 0; i < DOUBLES; i++) {
        rows[strays->places[first + i]] = packed.x[i];
        rows[BLOCK + strays->places[first + i]] = packed.y[i];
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

/* The time until the boundary is hit, infinite or NaN if it never is, and the normal there. */
INLINE vd time_to_wall(const struct wall *wall, struct vpoint p, struct vpoint v,
                       struct vpoint *normal)
{
    if (wall->edge_count == 0) {
        struct vpoint y = minus(p, point_all(wall->center));
        vd outward = dot(y, v), speed2 = dot(v, v), room = wall->radius * wall->radius - dot(y, y);
        vd root = vsqrt(vmax(vall(0), vfma(outward, outward, speed2 * room)));
        vd time = vmax(vall(0), (root - outward) / speed2);
        y = advanced(y, time, v);
        *normal = (struct vpoint){y.x * (1 / wall->radius), y.y * (1 / wall->radius)};
        return time;
    }
    /* The soonest edge is found by cross-multiplying, which leaves one division in all. */
    vd distance = vall(1), speed = vall(0);
    *normal = point_all((struct point){0, 0});
    for (const struct edge *edge = wall->edges; edge < wall->edges + wall->edge_count; edge++) {
        struct vpoint n = point_all(edge->normal);
        vd room = vmax(vall(0), edge->offset - dot(n, p)), closing = dot(n, v);
        vmask sooner = room * speed < distance * closing;
        sooner &= closing > 0;
        distance = vselect(sooner, room, distance);
        speed = vselect(sooner, closing, speed);
        *normal = choose(sooner, n, *normal);
    }
    return distance / speed;
}

/* For flights that are known to meet the boundary. */
INLINE void bounce(const struct wall *wall, double time, struct vpoint *p, struct vpoint *v)
{
    vd left = vall(time);
    vmask flying = left > 0;
    for (int bounces = 0; bounces < MAX_BOUNCES && vlanes(flying); bounces++) {
        struct vpoint normal;
        vd until = time_to_wall(wall, *p, *v, &normal);
        *p = choose(flying, advanced(*p, vmin(until, left), *v), *p);
        flying &= until < left;
        *v = choose(flying, advanced(*v, -2 * dot(*v, normal), normal), *v);
        left -= until;
        struct vpoint end = advanced(*p, left, *v);
        vmask lands = flying & (excess(wall, end, vall(0)) <= 0);
        *p = choose(lands, end, *p);
        flying &= ~lands;
    }
}

/* The set is convex, so a straight flight that ends inside never touched the boundary. */
static void reflect(const struct wall *restrict wall, double time, double *restrict x,
                    double *restrict velocity)
{
    struct strays strays;
    find_strays(wall, x, velocity, time, x, &strays);
    for (int i = 0; i < strays.count; i += DOUBLES) {
        struct vpoint p = pack(&strays, i, x), v = pack(&strays, i, velocity);
        bounce(wall, time, &p, &v);
        unpack(&strays, i, p, x);
        unpack(&strays, i, v, velocity);
    }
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
    .reflect = reflect,
    .count_outside = count_outside,
};
