#include "scheme/sampler.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "base/number.h"
#include "kernel/vmath.h"
#include "target/matrix.h"

static bool check_matrix(int dim, const double *matrix, ds_error *error)
{
    double *factor = alloc_zeroed((size_t)dim * dim, sizeof *factor);
    bool good = matrix_cholesky(dim, matrix, factor, error);
    free(factor);
    return good;
}

/* Each check returns the key at fault, or NULL. */
static const char *blame(const char *key, bool good)
{
    return good ? NULL : key;
}

static const char *check_penalty(const struct sampler *sampler, ds_error *error)
{
    const struct penalty *penalty = &sampler->penalty;
    if (!check_matrix(2, penalty->bregman_matrix, error))
        return "bregman_matrix";
    if (penalty->set.shape == SHAPE_NONE)
        return NULL;
    if (sampler->target->dim != 2)
        return blame("constraint",
                     error_input(error,
                                 "a constraint needs a target of 2 dimensions, and this one has "
                                 "%d; set constraint to none",
                                 sampler->target->dim));
    if (!(constraint_depth(&penalty->set, penalty->gauge_center) > 0))
        return blame("gauge_center",
                     error_input(error, "(%g, %g) must be strictly inside the set; try [%g, %g]",
                                 penalty->gauge_center.x, penalty->gauge_center.y,
                                 penalty->set.centroid.x, penalty->set.centroid.y));
    return NULL;
}

static const char *check_gradient(const struct sampler *sampler, ds_error *error)
{
    const struct table *data = sampler->target->data;
    if (!data && sampler->batch > 0)
        return blame("batch", error_input(error, "only a regression has rows to put in a batch; "
                                                 "use gradient_noise on this target"));
    if (data && sampler->gradient_noise > 0)
        return blame("gradient_noise",
                     error_input(error, "a regression's gradient gets its noise from mini-batches; "
                                        "use batch instead"));
    if (data && sampler->batch > data->rows)
        return blame("batch", error_input(error, "a batch can have at most the data's %zu rows",
                                          data->rows));
    if (data && sampler->batch > 0 && sampler->scheme->sweeps && data->rows % sampler->batch != 0)
        return blame("batch", error_input(error,
                                          "%s cuts the %zu rows into equal batches, so batch must "
                                          "divide that; try %" PRIu64,
                                          sampler->scheme->name, data->rows,
                                          sampler_default_batch(sampler->target)));
    return NULL;
}

static const char *scheme_objection(const struct sampler *sampler)
{
    const struct scheme *scheme = sampler->scheme;
    const struct target *target = sampler->target;
    if (scheme->metropolis && (sampler->batch > 0 || sampler->gradient_noise > 0))
        return "needs the exact gradient for its Metropolis test; set batch and gradient_noise to "
               "0";
    if (scheme->metropolis && sampler->temperature == 0)
        return "needs a temperature above 0 for its Metropolis test";
    if (scheme->annealed && sampler->penalty.set.shape != SHAPE_NONE)
        return "anneals unconstrained targets only; set constraint to none";
    if (scheme->annealed && (!target->diagonal || target->data))
        return "anneals only Gaussians and mixtures whose covariances are diagonal";
    return NULL;
}

static const char *check_annealing(const struct sampler *sampler, ds_error *error)
{
    for (int j = 0; j < sampler->target->dim; j++) {
        if (!(sampler->smoothing[j] >= 0))
            return blame("smoothing", error_input(error, "values cannot be negative"));
        if (!(sampler->precond[j] > 0))
            return blame("precond", error_input(error, "values must be positive"));
    }
    return NULL;
}

static const char *check_start(const struct sampler *sampler, const struct start *start,
                               ds_error *error)
{
    if (start->kind == START_SMOOTHED && sampler->target->formula)
        return blame("start", error_input(error, "a formula cannot be sampled exactly, so it has "
                                                 "no smoothed start; give {mean, sd}"));
    if (start->kind == START_GAUSSIAN && !check_matrix(sampler->target->dim, start->cov, error))
        return blame("start", error_prefix(error, "cov: "));
    return NULL;
}

bool sampler_check(const struct sampler *sampler, const struct start *start, const char **key,
                   ds_error *error)
{
    const char *fault = check_penalty(sampler, error);
    fault = fault ? fault : check_gradient(sampler, error);
    fault = fault ? fault : check_annealing(sampler, error);
    fault = fault ? fault : check_start(sampler, start, error);
    const char *objection = fault ? NULL : scheme_objection(sampler);
    if (objection)
        fault = blame("scheme", error_input(error, "%s %s", sampler->scheme->name, objection));
    if (key)
        *key = fault;
    return !fault;
}

/* The largest divisor of the rows that is at most a quarter of them and at most 32, so that it
 * also suits sweeps. */
uint64_t sampler_default_batch(const struct target *regression)
{
    size_t rows = regression->data->rows, batch = rows / 4 < 32 ? rows / 4 : 32;
    while (batch > 1 && rows % batch != 0)
        batch--;
    return batch ? batch : 1;
}

uint64_t sampler_batch(const struct sampler *sampler)
{
    if (!sampler->target->data)
        return 0;
    bool implied = sampler->batch == 0 && sampler->scheme->stochastic;
    return implied ? sampler_default_batch(sampler->target) : sampler->batch;
}

double sampler_gradient_noise(const struct sampler *sampler)
{
    if (sampler->target->data)
        return 0;
    bool implied = sampler->gradient_noise == 0 && sampler->scheme->stochastic;
    return implied ? DEFAULT_GRADIENT_NOISE : sampler->gradient_noise;
}

bool sampler_penalised(const struct sampler *sampler)
{
    return sampler->penalty.set.shape != SHAPE_NONE && !sampler->scheme->hard_wall;
}

static bool same_annealing(const struct sampler *a, const struct sampler *b)
{
    size_t dim = (size_t)a->target->dim;
    return a->horizon == b->horizon && numbers_equal(a->smoothing, b->smoothing, dim) &&
           numbers_equal(a->precond, b->precond, dim);
}

bool sampler_equal(const struct sampler *a, const struct sampler *b)
{
    return a->scheme == b->scheme && target_equal(a->target, b->target) && a->h == b->h &&
           a->h_decay == b->h_decay && a->temperature == b->temperature &&
           sampler_batch(a) == sampler_batch(b) &&
           sampler_gradient_noise(a) == sampler_gradient_noise(b) &&
           (!a->scheme->kinetic || a->friction == b->friction) &&
           (!a->scheme->annealed || same_annealing(a, b)) &&
           (a->scheme->hard_wall ? constraint_equal(&a->penalty.set, &b->penalty.set)
                                 : penalty_equal(&a->penalty, &b->penalty));
}

double sampler_step_size(const struct sampler *sampler, uint64_t steps)
{
    if (sampler->h_decay == 0)
        return sampler->h;
    return sampler->h * portable_exp(-sampler->h_decay * portable_log(1 + (double)steps));
}
