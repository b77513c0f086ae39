/* Linear regression with known noise and a flat prior, whose posterior is a Gaussian. */
#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "target/build.h"
#include "target/matrix.h"

static bool check_data(const struct table *data, double noise_sd, ds_error *error)
{
    if (data->columns < 2 || data->columns > TARGET_MAX_DIM + 1)
        return error_input(error,
                           "regression data need 1 to %d input columns and then the response, but "
                           "these have %zu column%s",
                           TARGET_MAX_DIM, data->columns, data->columns == 1 ? "" : "s");
    if (data->rows + 1 < data->columns || data->rows > INT32_MAX)
        return error_input(error, "%zu coefficients need at least as many rows of data, not %zu",
                           data->columns - 1, data->rows);
    if (!(noise_sd >= 1e-100 && noise_sd <= 1e100))
        return error_input(error, "noise_sd must be positive");
    return true;
}

static bool scale_rows(struct target *target, ds_error *error)
{
    const struct table *data = target->data;
    target->row_stride = (data->columns + 3) / 4 * 4;
    target->scaled_rows = alloc_aligned(data->rows, target->row_stride * sizeof(double));
    if (!target->scaled_rows)
        return error_input(error, "there is not enough memory for %zu rows of data", data->rows);
    for (size_t i = 0; i < data->rows; i++)
        for (size_t j = 0; j < target->row_stride; j++)
            target->scaled_rows[i * target->row_stride + j] =
                j < data->columns ? data->cells[i * data->columns + j] / target->noise_sd : 0;
    return true;
}

/* Solves the normal equations for the mean, and inverts their matrix for the covariance. */
static bool fit(struct target *target, ds_error *error)
{
    int dim = target->dim;
    double *hessian = target->precisions, *mean = target->means;
    for (size_t i = 0; i < target->data->rows; i++) {
        const double *row = target->scaled_rows + i * target->row_stride;
        for (int j = 0; j < dim; j++) {
            mean[j] += row[j] * row[dim];
            for (int k = 0; k <= j; k++)
                hessian[j * dim + k] += row[j] * row[k];
        }
    }
    for (int j = 0; j < dim; j++)
        for (int k = 0; k < j; k++)
            hessian[k * dim + j] = hessian[j * dim + k];
    if (!matrix_cholesky(dim, hessian, target->factors, NULL))
        return error_input(error,
                           "the data do not determine the coefficients: an input column is "
                           "zero, huge or a combination of the others; remove or rescale it");
    matrix_solve(dim, target->factors, mean);
    matrix_invert(dim, target->factors, target->covs);

    for (size_t i = 0; i < target->data->rows; i++) {
        const double *row = target->scaled_rows + i * target->row_stride;
        double residual = -row[dim];
        for (int j = 0; j < dim; j++)
            residual += row[j] * mean[j];
        target->log_peaks[0] -= residual * residual / 2;
    }
    return isfinite(target->log_peaks[0]) ||
           error_input(error, "the responses are too large for this noise_sd; rescale them");
}

struct target *target_regression(struct table *data, double noise_sd, ds_error *error)
{
    if (!check_data(data, noise_sd, error))
        return NULL;
    int dim = (int)data->columns - 1;
    struct target *target = target_blank(TARGET_REGRESSION, dim, 1, dim == 1);
    target->data = table_hold(data);
    target->noise_sd = noise_sd;
    target->weights[0] = 1;
    if (scale_rows(target, error) && fit(target, error))
        return target_finish(target, error);
    target_release(target);
    return NULL;
}
