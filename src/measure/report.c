#include "measure/report.h"

#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"

const struct metric_info metric_infos[METRIC_COUNT] = {
    [METRIC_W2] = {"W2 (whole cloud)", "W2", MEASURE_W2, true},
    [METRIC_W2_GAUSSIAN] = {"W2 (Gaussian fit)", "W2 fit", MEASURE_MOMENTS, true},
    [METRIC_SLICED_W2] = {"sliced W2 (32 directions)", "sliced", MEASURE_SLICED_W2, true},
    [METRIC_KL] = {"KL (whitened, 20 neighbours)", "KL", MEASURE_KL, true},
    [METRIC_MMD] = {"MMD squared (unbiased)", "MMD^2", MEASURE_MMD, false},
    [METRIC_OUTSIDE] = {"share outside the set", "outside", MEASURE_SHARES, false},
    [METRIC_ACCEPTANCE] = {"acceptance rate", "accepted", 0, false},
    [METRIC_ESS] = {"effective sample size (one chain)", "ESS", MEASURE_CHAIN, true},
    [METRIC_ERGODIC_ERROR] = {"error of the ergodic mean (one chain)", "mean error", MEASURE_CHAIN,
                              true},
};

struct report report_blank(void)
{
    struct report report = {0};
    report.w2 = report.w2_floor = report.w2_gaussian = report.w2_gaussian_floor = NAN;
    report.w2_theory = report.mixing_time = report.mixing_time_theory = NAN;
    report.curvature = report.stability_limit = report.growth = NAN;
    report.outside = report.acceptance = report.sliced_w2 = report.sliced_w2_floor = NAN;
    report.kl = report.mmd = report.ess = report.ergodic_error = NAN;
    return report;
}

static double *copy_values(const double *values, int count)
{
    return values ? alloc_copy(values, count, sizeof *values) : NULL;
}

struct report report_copy(const struct report *report)
{
    struct report copy = *report;
    copy.mean = copy_values(report->mean, report->dim);
    copy.cov = copy_values(report->cov, report->dim * report->dim);
    copy.variance_ratio = copy_values(report->variance_ratio, report->dim);
    copy.mode_shares = copy_values(report->mode_shares, report->modes);
    copy.ergodic_mean = copy_values(report->ergodic_mean, report->dim);
    return copy;
}

void report_clear(struct report *report)
{
    free(report->mean);
    free(report->cov);
    free(report->variance_ratio);
    free(report->mode_shares);
    free(report->ergodic_mean);
    *report = report_blank();
}

struct metric_value report_metric(const struct report *report, enum plot_metric metric)
{
    /* The exact law's W2 is over all coordinates, and the whole cloud's over the first two. */
    double plane_theory = report->dim <= 2 ? report->w2_theory : NAN;
    const struct metric_value values[METRIC_COUNT] = {
        [METRIC_W2] = {report->w2, report->w2_floor, plane_theory},
        [METRIC_W2_GAUSSIAN] = {report->w2_gaussian, report->w2_gaussian_floor, report->w2_theory},
        [METRIC_SLICED_W2] = {report->sliced_w2, report->sliced_w2_floor, NAN},
        [METRIC_KL] = {report->kl, NAN, NAN},
        [METRIC_MMD] = {report->mmd, NAN, NAN},
        [METRIC_OUTSIDE] = {report->outside, NAN, NAN},
        [METRIC_ACCEPTANCE] = {report->acceptance, NAN, NAN},
        [METRIC_ESS] = {report->ess, NAN, NAN},
        [METRIC_ERGODIC_ERROR] = {report->ergodic_error, NAN, NAN},
    };
    return values[metric];
}

bool metric_has_gaussian_w2(const struct sampler *sampler)
{
    return sampler->target->components == 1 && sampler->penalty.set.shape == SHAPE_NONE;
}

const char *metric_idle_reason(enum plot_metric metric, const struct settings *settings)
{
    const struct sampler *sampler = &settings->sampler;
    if (metric == METRIC_W2_GAUSSIAN && !metric_has_gaussian_w2(sampler))
        return "a Gaussian fit is for unconstrained Gaussian targets";
    if (metric == METRIC_KL && sampler->target->kind != TARGET_SPECTRAL)
        return "KL is estimated on the spectral target only";
    if (metric == METRIC_OUTSIDE && sampler->penalty.set.shape == SHAPE_NONE)
        return "this target has no constraint";
    if (metric == METRIC_ACCEPTANCE && !sampler->scheme->metropolis)
        return "this scheme rejects no steps";
    return NULL;
}
