#include "support/scatter.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"

struct point *scatter_draw(scatter_law *law, size_t count, unsigned long seed)
{
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(rng, seed);
    struct point *points = alloc_zeroed(count, sizeof *points);
    for (size_t i = 0; i < count; i++)
        points[i] = law(rng);
    gsl_rng_free(rng);
    return points;
}

struct cloud scatter_cloud(const struct point *points, size_t count)
{
    size_t padded = blocks_for(count) * BLOCK;
    double *x = alloc_zeroed(2 * padded, sizeof *x);
    for (size_t i = 0; i < padded; i++) {
        x[block_index(2, i, 0)] = i < count ? points[i].x : NAN;
        x[block_index(2, i, 1)] = i < count ? points[i].y : NAN;
    }
    return (struct cloud){x, count, 2};
}

void scatter_cloud_free(struct cloud cloud)
{
    free((void *)cloud.x);
}

double scatter_distance(const struct point *a, const struct point *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += pow(a[i].x - b[i].x, 2) + pow(a[i].y - b[i].y, 2);
    return sqrt(sum / (double)count);
}

static struct point at_radius(gsl_rng *rng, double radius)
{
    struct point way;
    gsl_ran_dir_2d(rng, &way.x, &way.y);
    return (struct point){radius * way.x, radius * way.y};
}

struct point scatter_normal(gsl_rng *rng)
{
    double x = gsl_ran_gaussian_ziggurat(rng, 1);
    return (struct point){x, gsl_ran_gaussian_ziggurat(rng, 1)};
}

struct point scatter_disc(gsl_rng *rng)
{
    return at_radius(rng, sqrt(gsl_rng_uniform(rng)));
}

struct point scatter_ring(gsl_rng *rng)
{
    return at_radius(rng, 3 + gsl_ran_gaussian_ziggurat(rng, 0.1));
}

struct point scatter_banana(gsl_rng *rng)
{
    struct point z = scatter_normal(rng);
    return (struct point){z.x, z.x * z.x + 0.3 * z.y};
}

struct point scatter_funnel(gsl_rng *rng)
{
    struct point z = scatter_normal(rng);
    return (struct point){z.x * exp(0.75 * z.y), 1.5 * z.y};
}

static struct point student(gsl_rng *rng, double degrees)
{
    return at_radius(rng, sqrt(degrees * (pow(gsl_rng_uniform_pos(rng), -2 / degrees) - 1)));
}

struct point scatter_student3(gsl_rng *rng)
{
    return student(rng, 3);
}

struct point scatter_cauchy(gsl_rng *rng)
{
    return student(rng, 1);
}

struct point scatter_needle(gsl_rng *rng)
{
    struct point z = scatter_normal(rng);
    return (struct point){0.8 * z.x - 0.006 * z.y, 0.6 * z.x + 0.008 * z.y};
}

struct point scatter_two_modes(gsl_rng *rng)
{
    struct point z = scatter_normal(rng);
    return (struct point){0.5 * z.x + (gsl_rng_uniform(rng) < 0.3 ? -2.5 : 2.5), 0.5 * z.y};
}

struct point scatter_nine_modes(gsl_rng *rng)
{
    struct point z = scatter_normal(rng);
    div_t mode = div((int)gsl_rng_uniform_int(rng, 9), 3);
    return (struct point){mode.quot + 0.02 * z.x, mode.rem + 0.02 * z.y};
}
