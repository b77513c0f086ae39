/* What clouds are measured against: a target, restricted to its set, with all that is derived from
 * it. Its parts are made on demand by one thread; those already made may be used by any. */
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
    struct w2_reference *reference;

    pthread_mutex_t lock; /* over the floors */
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

/* These make their part if it is missing. The reference is NULL if the law has a problem. */
const struct law *yardstick_law(struct yardstick *yardstick, enum isa isa,
                                const struct sampler *sampler);
struct w2_reference *yardstick_reference(struct yardstick *yardstick, struct machine machine,
                                         const struct sampler *sampler);

/* What `count` perfect samples typically score: a function of the law and the count alone. It
 * needs the law, and FLOOR_W2 the reference too. */
double yardstick_floor(struct yardstick *yardstick, struct machine machine, enum floor_kind kind,
                       size_t count);
/* For a cloud in the plane; both need the law. */
double yardstick_sliced_w2(const struct yardstick *yardstick, const struct cloud *cloud);
double yardstick_mmd2(const struct yardstick *yardstick, enum isa isa, const struct cloud *cloud,
                      double bandwidth);
/* Of a diagonal mixture, in blocks, for the caller to free. Always the same points. */
double *yardstick_sample_mixture(const struct target *target, size_t count);
/* For a diagonal mixture, with each coordinate divided by its deviation in the first component. */
double yardstick_kl(const struct yardstick *yardstick, enum isa isa, const struct cloud *cloud);
