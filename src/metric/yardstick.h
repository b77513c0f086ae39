/* What clouds are measured against: a target, restricted to its set, with all that is derived from
 * it. One thread makes it and its law; any may then measure against it. */
#pragma once

#include "metric/law.h"
#include "metric/w2.h"

enum floor_kind { FLOOR_W2, FLOOR_SLICED_W2, FLOOR_KINDS };

/* The most particles that each costly metric looks at. They are independent, so the first do. */
enum { SLICED_SAMPLE = 4096, MMD_SAMPLE = 1024, KL_SAMPLE = 800, KL_NEIGHBOURS = 20 };

struct yardstick {
    atomic_int holders;
    struct target *target;
    struct constraint set;
    double *mean, *variances; /* of every coordinate; NaN if there is no law */
    double curvature;         /* an estimate for a formula */
    double *cov, bures_noise; /* of an unconstrained Gaussian; otherwise NULL and NaN */
    struct law *law;          /* on the first two coordinates; see yardstick_law */

    /* Made on first use. The floors take long, and so have a lock of their own. */
    pthread_mutex_t lock, floor_lock;
    struct w2_sketch *sketch;
    struct {
        size_t count;
        double spacing;
    } exact; /* two_sample_knn_spacing of so many whitened exact samples */
    struct {
        size_t count;
        double value;
    } floors[FLOOR_KINDS][4];
    unsigned floors_made[FLOOR_KINDS];
};

struct yardstick *yardstick_new(enum isa isa, const struct sampler *sampler);
struct yardstick *yardstick_hold(struct yardstick *yardstick);
void yardstick_release(struct yardstick *yardstick);
/* Whether the sampler's target and set are equal to the yardstick's. */
bool yardstick_fits(const struct yardstick *yardstick, const struct sampler *sampler);

/* Makes the law if it is missing. */
const struct law *yardstick_law(struct yardstick *yardstick, enum isa isa,
                                const struct sampler *sampler);

/* What `count` perfect samples typically score: a function of the law and the count alone. It
 * needs the law. */
double yardstick_floor(struct yardstick *yardstick, enum isa isa, enum floor_kind kind,
                       size_t count);
/* For a cloud in the plane; these need the law. */
double yardstick_w2(struct yardstick *yardstick, enum isa isa, const struct w2_sketch *cloud);
double yardstick_sliced_w2(const struct yardstick *yardstick, const struct cloud *cloud);
double yardstick_mmd2(const struct yardstick *yardstick, enum isa isa, const struct cloud *cloud,
                      double bandwidth);
/* Of a diagonal mixture, in blocks, for the caller to free. Always the same points. */
double *yardstick_sample_mixture(const struct target *target, size_t count);
/* For a diagonal mixture, with each coordinate divided by its deviation in the first component. */
double yardstick_kl(struct yardstick *yardstick, enum isa isa, const struct cloud *cloud);
