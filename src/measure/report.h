/* What is known about a lane at one step. NaN means: does not apply, not asked for, or failed. */
#pragma once

#include "config/settings.h"

/* Groups of fields that cost something to measure. The others are always filled. */
enum measure {
    MEASURE_MOMENTS = 1 << 0, /* mean, variance_ratio, w2_gaussian and its floor */
    MEASURE_COV = 1 << 1,
    MEASURE_W2 = 1 << 2,
    MEASURE_SHARES = 1 << 3, /* outside, mode_shares */
    MEASURE_SLICED_W2 = 1 << 4,
    MEASURE_KL = 1 << 5,
    MEASURE_MMD = 1 << 6,
    MEASURE_CHAIN = 1 << 7, /* ess, ergodic_mean, ergodic_error */
    MEASURE_HASH = 1 << 8,
    MEASURE_ALL = (1 << 9) - 1,
    /* What `run` and `sweep` print unless asked for more. */
    MEASURE_STANDARD =
        MEASURE_MOMENTS | MEASURE_COV | MEASURE_W2 | MEASURE_SHARES | MEASURE_KL | MEASURE_HASH,
};

/* A value that owns its arrays, which are NULL where a number would be NaN. */
struct report {
    const struct scheme *scheme;
    uint64_t steps, diverged_at, state_hash;
    double h, time, gradient_evals;
    double w2, w2_floor, w2_gaussian, w2_gaussian_floor, w2_theory;
    double mixing_time, mixing_time_theory, eps;
    double curvature, stability_limit, growth; /* the limit is infinite where there is none */
    bool limit_is_estimate;
    double outside, acceptance, kappa;
    double sliced_w2, sliced_w2_floor, kl, mmd, ess, ergodic_error;
    const char *w2_problem; /* why this target has no W2, or NULL; static text */
    int dim, modes;
    double *mean, *cov, *variance_ratio, *mode_shares, *ergodic_mean;
};

/* With every measurement NaN or NULL. */
struct report report_blank(void);
struct report report_copy(const struct report *report);
void report_clear(struct report *report);

struct metric_info {
    const char *label; /* names the estimator: "W2 (whole cloud)" */
    const char *short_label;
    enum measure needs;
    bool logarithmic;
};
extern const struct metric_info metric_infos[METRIC_COUNT];

/* A plotted metric with its sampling floor and its exact value. */
struct metric_value {
    double value, floor, theory;
};
struct metric_value report_metric(const struct report *report, enum plot_metric metric);
/* NULL if the metric exists under these settings, else why not. */
const char *metric_idle_reason(enum plot_metric metric, const struct settings *settings);
/* An unconstrained Gaussian, regression included: mixing is then judged by w2_gaussian. */
bool metric_has_gaussian_w2(const struct sampler *sampler);
