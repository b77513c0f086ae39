/* Straight flight inside a convex set, with reflection off its boundary. */
#include "kernel/strays.h"

enum { MAX_BOUNCES = 16 };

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
void KERNEL(wall_reflect)(const struct wall *restrict wall, double time, double *restrict x,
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
