#include "scheme/anneal.h"

#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"

struct annealer {
    const struct sampler *sampler;
    const struct coefficient_kernel *kernel;
    int stride, all,
        mixed; /* array lengths: coordinates, and all or the mixed ones per component */
    size_t slot_size;
    double *memory;
    double *least_variance, *smoothing, *precond;
    double *variances, *widths;             /* component by component, like target->covs */
    double *mixed_variances, *mixed_widths; /* the same for the coordinates that weigh the modes */
    double *mixed_precisions, *logs, *slots;
};

static int padded(int count)
{
    return (count + 7) / 8 * 8;
}

double anneal_kappa(const struct sampler *sampler, double time)
{
    double kappa = 1 - time / sampler->horizon;
    return kappa > 0 ? kappa : 0;
}

double anneal_least_variance(const struct target *target, int coordinate)
{
    double least = INFINITY;
    for (int index = 0; index < target->components; index++)
        least = fmin(least, target_cov(target, index, coordinate, coordinate));
    return least;
}

static void allocate(struct annealer *annealer, int steps)
{
    int stride = annealer->stride, all = padded(annealer->all), mixed = padded(annealer->mixed);
    const struct {
        double **array;
        size_t length;
    } parts[] = {
        {&annealer->least_variance, stride},
        {&annealer->smoothing, stride},
        {&annealer->precond, stride},
        {&annealer->variances, all},
        {&annealer->widths, all},
        {&annealer->mixed_variances, mixed},
        {&annealer->mixed_widths, mixed},
        {&annealer->mixed_precisions, mixed},
        {&annealer->logs, mixed},
        {&annealer->slots, annealer->slot_size * steps},
    };
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        total += parts[i].length;
    double *next = annealer->memory = alloc_zeroed(total, sizeof *next);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        *parts[i].array = next;
        next += parts[i].length;
    }
}

struct annealer *annealer_new(const struct sampler *sampler, enum isa isa, int steps)
{
    const struct target *target = sampler->target;
    int dim = target->dim, mixed = target->mixed_coordinates;
    struct annealer *annealer = alloc_zeroed(1, sizeof *annealer);
    *annealer = (struct annealer){.sampler = sampler,
                                  .kernel = KERNEL_PICK(isa, coefficient_kernel),
                                  .stride = padded(dim),
                                  .all = target->components * dim,
                                  .mixed = target->components * mixed};
    annealer->slot_size =
        ANNEAL_ROWS * annealer->stride + padded(annealer->all) + padded(target->components);
    allocate(annealer, steps);
    for (int j = 0; j < dim; j++) {
        annealer->least_variance[j] = anneal_least_variance(target, j);
        annealer->smoothing[j] = sampler->smoothing[j];
        annealer->precond[j] = sampler->precond[j];
    }
    for (int at = 0; at < annealer->all; at++) {
        annealer->variances[at] = target->covs[at];
        annealer->widths[at] = sampler->smoothing[at % dim];
    }
    for (int at = 0; at < annealer->mixed; at++) {
        int j = target->coordinate_order[at % mixed];
        annealer->mixed_variances[at] = target->covs[at / mixed * dim + j];
        annealer->mixed_widths[at] = sampler->smoothing[j];
    }
    return annealer;
}

void annealer_free(struct annealer *annealer)
{
    if (annealer)
        free(annealer->memory);
    free(annealer);
}

/* A component's peak falls by the square root of the factor by which each variance grows. */
static void smooth_peaks(struct annealer *annealer, double kappa, double *log_peaks)
{
    const struct target *target = annealer->sampler->target;
    int mixed = target->mixed_coordinates;
    for (int index = 0; index < target->components; index++)
        log_peaks[index] = target->log_peaks[index];
    annealer->kernel->smooth(annealer->mixed, annealer->mixed_variances, kappa,
                             annealer->mixed_widths, annealer->mixed_precisions, annealer->logs);
    for (int index = 0; index < target->components; index++)
        for (int k = 0; k < mixed; k++)
            log_peaks[index] += annealer->logs[index * mixed + k] / 2;
}

void annealer_fill(struct annealer *annealer, int slot, double time, double h,
                   struct program *program)
{
    const struct sampler *sampler = annealer->sampler;
    double *rows = annealer->slots + slot * annealer->slot_size;
    double *precisions = rows + ANNEAL_ROWS * annealer->stride;
    double *log_peaks = precisions + padded(annealer->all);
    struct anneal_step step = {.exact_linear_part = sampler->scheme->exact_linear_part,
                               .h = h,
                               .kappa = anneal_kappa(sampler, time),
                               .next_kappa = anneal_kappa(sampler, time + h),
                               .least_variance = annealer->least_variance,
                               .smoothing = annealer->smoothing,
                               .precond = annealer->precond};
    annealer->kernel->anneal(&step, sampler->target->dim, annealer->stride, rows);
    annealer->kernel->smooth(annealer->all, annealer->variances, step.kappa, annealer->widths,
                             precisions, NULL);
    smooth_peaks(annealer, step.kappa, log_peaks);
    program->stride = annealer->stride;
    program->anneal = rows;
    program->precisions = precisions;
    program->log_peaks = log_peaks;
}
