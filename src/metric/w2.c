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

struct w2_sketch {
    struct w2_summary summary;
};

struct w2_sketch *w2_sketch_of_law(struct machine machine, const struct weighted_points *law)
{
    struct w2_sketch sketch;
    bool finite = w2_summarise_law(machine, law, MOST_CELLS, &sketch.summary);
    return finite ? alloc_copy(&sketch, 1, sizeof sketch) : NULL;
}

struct w2_sketch *w2_sketch_of_cloud(struct machine machine, const struct cloud *cloud,
                                     size_t particles)
{
    struct w2_sketch sketch;
    bool finite = w2_summarise_cloud(machine, cloud, cells_for(particles), &sketch.summary);
    return finite ? alloc_copy(&sketch, 1, sizeof sketch) : NULL;
}

void w2_sketch_free(struct w2_sketch *sketch)
{
    if (sketch)
        w2_cells_free(&sketch->summary.cells);
    free(sketch);
}

double w2_solve(enum isa isa, const struct w2_sketch *cloud, const struct w2_sketch *law)
{
    return cloud && law ? w2_estimate(isa, &cloud->summary, &law->summary) : NAN;
}

double w2_between(struct machine machine, const struct cloud *a, const struct cloud *b)
{
    struct w2_sketch *first = w2_sketch_of_cloud(machine, a, SIZE_MAX);
    struct w2_sketch *second = w2_sketch_of_cloud(machine, b, SIZE_MAX);
    double w2 = w2_solve(machine.isa, first, second);
    w2_sketch_free(first);
    w2_sketch_free(second);
    return w2;
}
