#include "metric/assignment.h"

#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "metric/w2_plan.h"

_Static_assert((int)ASSIGNMENT_MOST_POINTS <= (int)W2_PLAN_MOST_CELLS, "each point is a cell");

static struct point point_of(const struct cloud *cloud, size_t i)
{
    return (struct point){cloud_at(cloud, i, 0), cloud->dim > 1 ? cloud_at(cloud, i, 1) : 0};
}

/* The largest |coordinate|; infinite if one is not finite. */
static double reach_of(const struct cloud *cloud)
{
    double reach = 0;
    for (size_t i = 0; i < cloud->count; i++) {
        struct point at = point_of(cloud, i);
        if (!isfinite(at.x) || !isfinite(at.y))
            return INFINITY;
        reach = fmax(reach, fmax(fabs(at.x), fabs(at.y)));
    }
    return reach;
}

/* One cell for each distinct position, in units of 2^exponent. */
static struct w2_cells cells_of(const struct cloud *cloud, int exponent)
{
    struct w2_cell *pieces = alloc_zeroed(cloud->count, sizeof *pieces);
    for (size_t i = 0; i < cloud->count; i++) {
        struct point at = point_of(cloud, i);
        pieces[i].mass = 1 / (double)cloud->count;
        pieces[i].mean = (struct point){ldexp(at.x, -exponent), ldexp(at.y, -exponent)};
    }
    struct w2_cells cells = w2_cells_cut(pieces, cloud->count, (int)cloud->count);
    free(pieces);
    return cells;
}

static double plan_cost(struct w2_plan plan, const struct w2_cells *from, const struct w2_cells *to)
{
    double cost = 0;
    for (const struct w2_move *move = plan.moves; move < plan.moves + plan.count; move++) {
        struct point a = from->cell[move->end[W2_SOURCE]].mean;
        struct point b = to->cell[move->end[W2_SINK]].mean;
        cost += move->mass * ((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
    }
    return cost;
}

bool assignment_w2(struct machine machine, const struct cloud *a, const struct cloud *b, double *w2,
                   ds_error *error)
{
    if (a->count != b->count)
        return error_input(error, "exact W2 needs equally many points, not %zu and %zu", a->count,
                           b->count);
    if (a->count < 1 || a->count > ASSIGNMENT_MOST_POINTS)
        return error_input(error, "exact W2 takes 1 to %d points, not %zu", ASSIGNMENT_MOST_POINTS,
                           a->count);
    double reach = fmax(reach_of(a), reach_of(b));
    if (!isfinite(reach))
        return error_input(error, "exact W2 needs finite coordinates");

    int exponent; /* scaling by a power of two is exact, and keeps the squares in range */
    frexp(reach, &exponent);
    struct w2_cells from = cells_of(a, exponent), to = cells_of(b, exponent);
    struct w2_plan plan = w2_plan_find(machine.isa, &from, &to, (int64_t)a->count);
    bool solved = plan.moves != NULL;
    *w2 = solved ? ldexp(sqrt(plan_cost(plan, &from, &to)), exponent) : NAN;
    free(plan.moves);
    w2_cells_free(&from);
    w2_cells_free(&to);
    if (!solved)
        return error_runtime(error, "the search for the best matching did not converge");
    return isfinite(*w2) || error_input(error, "the distance is too large for a double");
}
