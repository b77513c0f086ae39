#include "metric/w2.h"

#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "metric/w2_estimate.h"

enum { MOST_CELLS = 2560 };

/* More particles have a lower sampling floor, which takes more cells to see. */
static int cells_for(size_t particles)
{
    if (particles < 4096)
        return 384;
    if (particles < 250000)
        return 640;
    return particles < 2000000 ? 1280 : MOST_CELLS;
}

struct w2_reference {
    atomic_int holders;
    bool finite;
    struct w2_summary summary;
};

struct w2_sketch {
    struct w2_reference *reference;
    struct w2_summary summary;
};

struct w2_solver {
    enum isa isa;
};

struct w2_reference *w2_reference_new(struct machine machine, const struct weighted_points *law)
{
    struct w2_reference *reference = alloc_zeroed(1, sizeof *reference);
    atomic_init(&reference->holders, 1);
    reference->finite = w2_summarise_law(machine, law, MOST_CELLS, &reference->summary);
    return reference;
}

struct w2_reference *w2_reference_hold(struct w2_reference *reference)
{
    if (reference)
        holders_add(&reference->holders);
    return reference;
}

void w2_reference_release(struct w2_reference *reference)
{
    if (!reference || !holders_drop(&reference->holders))
        return;
    w2_cells_free(&reference->summary.cells);
    free(reference);
}

struct w2_sketch *w2_sketch_new(struct machine machine, struct w2_reference *reference,
                                const struct cloud *cloud)
{
    return w2_sketch_as(machine, reference, cloud, cloud->count);
}

struct w2_sketch *w2_sketch_as(struct machine machine, struct w2_reference *reference,
                               const struct cloud *cloud, size_t particles)
{
    struct w2_sketch sketch;
    if (!w2_summarise_cloud(machine, cloud, cells_for(particles), &sketch.summary))
        return NULL;
    sketch.reference = w2_reference_hold(reference);
    return alloc_copy(&sketch, 1, sizeof sketch);
}

void w2_sketch_free(struct w2_sketch *sketch)
{
    if (!sketch)
        return;
    w2_reference_release(sketch->reference);
    w2_cells_free(&sketch->summary.cells);
    free(sketch);
}

struct w2_solver *w2_solver_new(struct machine machine)
{
    return alloc_copy(&(struct w2_solver){machine.isa}, 1, sizeof(struct w2_solver));
}

void w2_solver_free(struct w2_solver *solver)
{
    free(solver);
}

double w2_solve(struct w2_solver *solver, const struct w2_sketch *sketch)
{
    if (!sketch || !sketch->reference->finite)
        return NAN;
    return w2_estimate(solver->isa, &sketch->summary, &sketch->reference->summary);
}

double w2_between(struct machine machine, const struct cloud *a, const struct cloud *b)
{
    struct w2_summary first = {0}, second = {0};
    bool finite = w2_summarise_cloud(machine, a, MOST_CELLS, &first) &&
                  w2_summarise_cloud(machine, b, MOST_CELLS, &second);
    double w2 = finite ? w2_estimate(machine.isa, &first, &second) : NAN;
    w2_cells_free(&first.cells);
    w2_cells_free(&second.cells);
    return w2;
}
