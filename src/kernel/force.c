#include "kernel/force.h"

#include "kernel/vmath.h"

/* The formulas below are written for any dimension. They are inlined with constant arguments for
 * the plane, where the compiler then unrolls them and keeps `work` in registers. */
struct layout {
    int dim, mixed;
    bool diagonal, several, wants_potential;
};

/* One component's gradient in the mixed coordinates; returns the log of its weighted density. */
INLINE vd component(const struct mixture *mixture, struct layout layout, int index, const double *x,
                    vd *restrict offset, vd *restrict pull)
{
    const int dim = layout.dim, *order = mixture->order;
    const double *mean = mixture->means + (size_t)index * dim;
    const double *precision =
        mixture->precisions + (size_t)index * dim * (layout.diagonal ? 1 : dim);
    for (int k = 0; k < layout.mixed; k++) {
        int j = layout.mixed == dim ? k : order[k];
        offset[k] = vload(x + j * BLOCK) - mean[j];
        pull[k] = layout.diagonal ? offset[k] * precision[j] : offset[0] * precision[k];
    }
    for (int column = 1; column < dim && !layout.diagonal; column++)
        for (int k = 0; k < dim; k++)
            pull[k] = vfma(offset[column], vall(precision[column * dim + k]), pull[k]);
    vd form = offset[0] * pull[0];
    for (int k = 1; k < layout.mixed; k++)
        form = vfma(offset[k], pull[k], form);
    return vfma(form, vall(-0.5), vall(mixture->log_peaks[index]));
}

/* The components are added relative to the highest so far, which takes one exponential fewer than
 * there are components and cannot overflow. */
INLINE void mixed_coordinates(const struct mixture *mixture, struct layout layout,
                              const double *restrict x, double *restrict gradient,
                              double *restrict potential, vd *work)
{
    vd *offset = work, *pull = work + layout.mixed, *sum = work + 2 * layout.mixed;
    FOR_VECTORS (i) {
        vd highest = component(mixture, layout, 0, x + i, offset, sum), total = vall(1);
        for (int index = 1; layout.several && index < mixture->components; index++) {
            vd level = component(mixture, layout, index, x + i, offset, pull);
            vd ratio = vexp_negative(-vabs(level - highest));
            vd keep = vselect(level > highest, ratio, vall(1));
            vd add = vselect(level > highest, vall(1), ratio);
            highest = vmax(level, highest);
            total = vfma(total, keep, add);
            for (int k = 0; k < layout.mixed; k++)
                sum[k] = vfma(sum[k], keep, pull[k] * add);
        }
        vd share = 1 / total;
        for (int k = 0; k < layout.mixed; k++) {
            int j = layout.mixed == layout.dim ? k : mixture->order[k];
            vstore(gradient + j * BLOCK + i, layout.several ? sum[k] * share : sum[k]);
        }
        if (layout.wants_potential)
            vstore(potential + i, layout.several ? -highest - vlog(total) : -highest);
    }
}

INLINE void mixed_in_layout(const struct mixture *mixture, struct layout layout, const double *x,
                            double *gradient, double *potential, vd *work)
{
    if (mixture->components == 1 && !potential) {
        mixed_coordinates(mixture, layout, x, gradient, NULL, work);
        return;
    }
    layout.several = mixture->components > 1;
    layout.wants_potential = potential != NULL;
    if (layout.several && !potential)
        mixed_coordinates(mixture,
                          (struct layout){layout.dim, layout.mixed, layout.diagonal, true, false},
                          x, gradient, NULL, work);
    else
        mixed_coordinates(mixture, layout, x, gradient, potential, work);
}

static void mixture_gradient(const struct mixture *restrict mixture, int dim,
                             const double *restrict x, double *restrict gradient,
                             double *restrict potential, double *restrict scratch)
{
    vd registers[6];
    int mixed = mixture->mixed;
    if (mixed == 1)
        mixed_in_layout(mixture, (struct layout){.dim = dim, .mixed = 1, .diagonal = true}, x,
                        gradient, potential, registers);
    else if (mixed == 2 && dim == 2 && mixture->diagonal)
        mixed_in_layout(mixture, (struct layout){.dim = 2, .mixed = 2, .diagonal = true}, x,
                        gradient, potential, registers);
    else if (mixed == 2 && dim == 2)
        mixed_in_layout(mixture, (struct layout){.dim = 2, .mixed = 2}, x, gradient, potential,
                        registers);
    else if (mixed > 0)
        mixed_in_layout(mixture,
                        (struct layout){.dim = dim, .mixed = mixed, .diagonal = mixture->diagonal},
                        x, gradient, potential, (vd *)scratch);
    else if (potential)
        FOR_VECTORS (i)
            vstore(potential + i, vall(-mixture->log_peaks[0]));

    for (int k = mixed; k < dim; k++) {
        int j = mixture->order[k];
        double mean = mixture->means[j], precision = mixture->precisions[j];
#pragma GCC unroll 4
        FOR_VECTORS (i) {
            vd offset = vload(x + j * BLOCK + i) - mean, pull = offset * precision;
            vstore(gradient + j * BLOCK + i, pull);
            if (potential)
                vstore(potential + i, vfma(offset * 0.5, pull, vload(potential + i)));
        }
    }
}

/* Adds one data row per particle: scale a (a . x - y). */
INLINE void add_rows(const struct minibatch *data, int dim, size_t stride, const uint32_t *rows,
                     bool first, const double *restrict x, double *restrict gradient, vd *row)
{
    double scale = (double)data->rows / data->size;
    FOR_VECTORS (i) {
        for (size_t c = 0; c < stride; c += 4)
            vgather4(data->cells + c, stride, rows + i, row + c);
        vd residual = -row[dim];
        for (int j = 0; j < dim; j++)
            residual = vfma(row[j], vload(x + j * BLOCK + i), residual);
        residual *= scale;
        for (int j = 0; j < dim; j++) {
            double *sum = gradient + j * BLOCK + i;
            vstore(sum, vfma(row[j], residual, first ? vall(0) : vload(sum)));
        }
    }
}

static void minibatch_gradient(const struct minibatch *restrict data, int dim,
                               const struct chance *chance, const double *restrict x,
                               double *restrict gradient, double *restrict scratch)
{
    _Alignas(VECTOR_BYTES) uint32_t rows[BLOCK];
    uint64_t batches = data->rows / data->size;
    uint32_t position = 0;
    if (data->sweeps) {
        if (chance->step % (2 * batches) == 0)
            chance->noise->reshuffle(chance->streams);
        position = (uint32_t)force_sweep_batch(batches, chance->step) * data->size;
    }
    for (uint32_t drawn = 0; drawn < data->size; drawn++) {
        vd registers[4];
        if (data->sweeps)
            chance->noise->shuffled(chance->streams, data->rows, position + drawn, rows);
        else
            chance->noise->indices(chance->streams, data->rows, rows);
        if (dim == 2)
            add_rows(data, 2, 4, rows, drawn == 0, x, gradient, registers);
        else
            add_rows(data, dim, data->stride, rows, drawn == 0, x, gradient, (vd *)scratch);
    }
}

static void add_gradient_noise(const struct force *force, const struct chance *chance,
                               double *restrict gradient, double *restrict z)
{
    vd level = vall(force->gradient_noise);
    for (int j = 0; j < force->dim; j++, gradient += BLOCK) {
        if (j % 2 == 0)
            chance->noise->normals(chance->streams, 1, z);
        FOR_VECTORS (i)
            vstore(gradient + i, vfma(level, vload(z + j % 2 * BLOCK + i), vload(gradient + i)));
    }
}

void KERNEL(force_evaluate)(const struct force *force, const struct chance *chance, const double *x,
                            double *gradient, double *potential, double *scratch)
{
    if (force->formula)
        KERNEL(tape_eval)(force->formula, x, potential, gradient, scratch);
    else if (force->minibatch.size > 0)
        minibatch_gradient(&force->minibatch, force->dim, chance, x, gradient, scratch);
    else
        mixture_gradient(&force->mixture, force->dim, x, gradient, potential, scratch);
    if (force->gradient_noise > 0)
        add_gradient_noise(force, chance, gradient, scratch);
    if (force->penalty)
        KERNEL(wall_kernel).penalise(force->penalty, x, gradient, potential);
}
