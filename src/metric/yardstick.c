#include "metric/yardstick.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "metric/bures.h"
#include "metric/moments.h"
#include "metric/two_sample.h"

enum { MOST_CANDIDATES = 15, LEAST_FLOOR_POINTS = 1 << 15, MOST_FLOOR_POINTS = 1 << 18 };
enum { SEED_KL = 1000, SEED_MMD }; /* the floors' seeds count from 0 */

static void describe_gaussian(struct yardstick *yardstick)
{
    const struct target *target = yardstick->target;
    int dim = target->dim;
    yardstick->cov = alloc_zeroed((size_t)dim * dim, sizeof(double));
    for (int i = 0; i < dim; i++)
        for (int j = 0; j < dim; j++)
            yardstick->cov[i * dim + j] = target_cov(target, 0, i, j);
    yardstick->bures_noise = bures_sampling_noise(dim, yardstick->cov);
}

struct yardstick *yardstick_new(enum isa isa, const struct sampler *sampler)
{
    struct target *target = sampler->target;
    struct yardstick *yardstick = alloc_zeroed(1, sizeof *yardstick);
    atomic_init(&yardstick->holders, 1);
    pthread_mutex_init(&yardstick->lock, NULL);
    pthread_mutex_init(&yardstick->floor_lock, NULL);
    yardstick->target = target_hold(target);
    yardstick->set = sampler->penalty.set;
    yardstick->curvature = target->curvature;
    yardstick->bures_noise = NAN;
    yardstick->mean = alloc_zeroed(target->dim, sizeof(double));
    yardstick->variances = alloc_zeroed(target->dim, sizeof(double));
    bool closed_form = target->components > 0 && yardstick->set.shape == SHAPE_NONE;
    const struct law *law = closed_form ? NULL : yardstick_law(yardstick, isa, sampler);
    for (int j = 0; j < target->dim; j++) {
        yardstick->mean[j] = law ? law->mean[j] : target_mean(target, j);
        yardstick->variances[j] = law ? law->cov[3 * j] : target_variance(target, j);
    }
    if (law && target->components == 0)
        yardstick->curvature = law_curvature(law);
    if (closed_form && target->components == 1)
        describe_gaussian(yardstick);
    return yardstick;
}

struct yardstick *yardstick_hold(struct yardstick *yardstick)
{
    holders_add(&yardstick->holders);
    return yardstick;
}

void yardstick_release(struct yardstick *yardstick)
{
    if (!yardstick || !holders_drop(&yardstick->holders))
        return;
    w2_sketch_free(yardstick->sketch);
    law_free(yardstick->law);
    target_release(yardstick->target);
    pthread_mutex_destroy(&yardstick->lock);
    pthread_mutex_destroy(&yardstick->floor_lock);
    free(yardstick->mean);
    free(yardstick->variances);
    free(yardstick->cov);
    free(yardstick);
}

bool yardstick_fits(const struct yardstick *yardstick, const struct sampler *sampler)
{
    return target_equal(yardstick->target, sampler->target) &&
           constraint_equal(&yardstick->set, &sampler->penalty.set);
}

const struct law *yardstick_law(struct yardstick *yardstick, enum isa isa,
                                const struct sampler *sampler)
{
    if (!yardstick->law) {
        struct plane plane;
        plane_of_target(&plane, isa, sampler, (const int[]){0, sampler->target->dim > 1 ? 1 : -1});
        yardstick->law = law_new(&plane, LAW_REFERENCE_POINTS);
    }
    return yardstick->law;
}

double yardstick_w2(struct yardstick *yardstick, enum isa isa, const struct w2_sketch *cloud)
{
    pthread_mutex_lock(&yardstick->lock);
    if (!yardstick->sketch)
        yardstick->sketch = w2_sketch_of_law((struct machine){.isa = isa}, &yardstick->law->points);
    const struct w2_sketch *law = yardstick->sketch;
    pthread_mutex_unlock(&yardstick->lock);
    return w2_solve(isa, cloud, law);
}

static double moment_error(const struct law *law, enum isa isa, uint64_t seed, size_t count)
{
    double *x = law_sample(law, seed, count, count), mean[2], cov[4];
    moments_plane((struct machine){.isa = isa}, &(struct cloud){x, count, 2}, mean, cov);
    free(x);
    return bures_w2(2, mean, cov, law->mean, law->cov);
}

/* One sample can be lucky, above all in how it splits between modes. Of several, this takes the
 * one that misses the law by the median amount. */
static uint64_t typical_seed(const struct law *law, enum isa isa, size_t count)
{
    bool large = count > SLICED_SAMPLE, by_split = large && plane_is_mixture(&law->plane);
    if (large && law->plane.bell_count == 1)
        return 0; /* not worth the cost with one mode */
    size_t candidates = by_split ? MOST_CANDIDATES : large ? 3 : 7;
    double misses[MOST_CANDIDATES];
    for (uint64_t seed = 0; seed < candidates; seed++)
        misses[seed] =
            by_split ? law_split_error(law, seed, count) : moment_error(law, isa, seed, count);
    size_t order[MOST_CANDIDATES];
    gsl_sort_index(order, misses, 1, candidates);
    return order[candidates / 2];
}

/* The share of n perfect samples in any region has variance p (1 - p) / n. So has that of m points
 * of which only m^2 / n are random and the rest evenly spread, at a far smaller cost. */
static double measure_w2_floor(struct yardstick *yardstick, enum isa isa, size_t count)
{
    double n = (double)count, m = fmin(fmin(n, MOST_FLOOR_POINTS), fmax(LEAST_FLOOR_POINTS, n / 8));
    size_t points = (size_t)m, draws = (size_t)ceil(m * m / n);
    double *x = law_sample(yardstick->law, typical_seed(yardstick->law, isa, draws), points, draws);
    struct w2_sketch *sketch =
        w2_sketch_of_cloud((struct machine){.isa = isa}, &(struct cloud){x, points, 2}, count);
    double w2 = yardstick_w2(yardstick, isa, sketch);
    w2_sketch_free(sketch);
    free(x);
    return w2;
}

static double measure_sliced_floor(const struct yardstick *yardstick, enum isa isa, size_t count)
{
    double *x = law_sample(yardstick->law, typical_seed(yardstick->law, isa, count), count, count);
    double sliced = yardstick_sliced_w2(yardstick, &(struct cloud){x, count, 2});
    free(x);
    return sliced;
}

double yardstick_floor(struct yardstick *yardstick, enum isa isa, enum floor_kind kind,
                       size_t count)
{
    enum { KEPT = COUNT_OF(yardstick->floors[0]) };
    pthread_mutex_lock(&yardstick->floor_lock);
    unsigned slot = 0;
    while (slot < KEPT && yardstick->floors[kind][slot].count != count)
        slot++;
    if (slot == KEPT) {
        slot = yardstick->floors_made[kind]++ % KEPT;
        yardstick->floors[kind][slot].count = count;
        yardstick->floors[kind][slot].value = kind == FLOOR_W2
                                                  ? measure_w2_floor(yardstick, isa, count)
                                                  : measure_sliced_floor(yardstick, isa, count);
    }
    double value = yardstick->floors[kind][slot].value;
    pthread_mutex_unlock(&yardstick->floor_lock);
    return value;
}

double yardstick_sliced_w2(const struct yardstick *yardstick, const struct cloud *cloud)
{
    double *x = law_sample(yardstick->law, 0, SLICED_SAMPLE, 0);
    double sliced = two_sample_sliced_w2(cloud, &(struct cloud){x, SLICED_SAMPLE, 2});
    free(x);
    return sliced;
}

double yardstick_mmd2(const struct yardstick *yardstick, enum isa isa, const struct cloud *cloud,
                      double bandwidth)
{
    double *x = law_sample(yardstick->law, SEED_MMD, MMD_SAMPLE, MMD_SAMPLE);
    double mmd2 = two_sample_mmd2(isa, cloud, &(struct cloud){x, MMD_SAMPLE, 2}, bandwidth);
    free(x);
    return mmd2;
}

double *yardstick_sample_mixture(const struct target *target, size_t count)
{
    int dim = target->dim;
    double *x = alloc_zeroed(blocks_for(count) * BLOCK * dim, sizeof *x);
    gsl_rng *random = law_random_new(SEED_KL);
    for (size_t i = 0; i < count; i++) {
        int c = 0;
        double p = gsl_rng_uniform(random);
        while (c + 1 < target->components && p >= target->weights[c])
            p -= target->weights[c++];
        for (int j = 0; j < dim; j++)
            x[block_index(dim, i, j)] =
                target->means[c * dim + j] +
                gsl_ran_gaussian_ziggurat(random, target->factors[c * dim + j]);
    }
    gsl_rng_free(random);
    return x;
}

static void whiten(const struct target *target, size_t count, double *x)
{
    for (int j = 0; j < target->dim; j++) {
        double scale = 1 / target->factors[j];
        for (size_t i = 0; i < count; i++)
            x[block_index(target->dim, i, j)] *= scale;
    }
}

double yardstick_kl(struct yardstick *yardstick, enum isa isa, const struct cloud *cloud)
{
    const struct target *target = yardstick->target;
    size_t count = cloud->count;
    double *theirs = yardstick_sample_mixture(target, count);
    double *ours = alloc_copy(cloud->x, blocks_for(count) * BLOCK * target->dim, sizeof *ours);
    whiten(target, count, theirs);
    whiten(target, count, ours);
    struct cloud exact = {theirs, count, target->dim}, whitened = {ours, count, target->dim};
    pthread_mutex_lock(&yardstick->lock);
    if (yardstick->exact.count != count)
        yardstick->exact.spacing = two_sample_knn_spacing(isa, &exact, KL_NEIGHBOURS);
    yardstick->exact.count = count;
    double spacing = yardstick->exact.spacing;
    pthread_mutex_unlock(&yardstick->lock);
    double kl = two_sample_knn_kl_given(isa, &exact, spacing, &whitened, KL_NEIGHBOURS);
    free(ours);
    free(theirs);
    return kl;
}
