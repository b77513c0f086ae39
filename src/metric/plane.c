#include "metric/plane.h"

#include <math.h>

#include "target/potential.h"

void bell_covariance(const struct bell *bell, double cov[4])
{
    cov[0] = bell->sd_x * bell->sd_x;
    cov[1] = cov[2] = bell->slope * cov[0];
    cov[3] = bell->slope * cov[1] + bell->sd_y * bell->sd_y;
}

static struct bell marginal_bell(const struct sampler *sampler, int component,
                                 const int coordinates[2], double kappa)
{
    const struct target *target = sampler->target;
    const double *mean = target->means + component * target->dim;
    int i = coordinates[0], j = coordinates[1];
    double xx = target_cov(target, component, i, i) + kappa * sampler->smoothing[i];
    struct bell bell = {.weight = target->weights[component], .mean.x = mean[i], .sd_x = sqrt(xx)};
    if (j >= 0) {
        double xy = target_cov(target, component, i, j);
        double yy = target_cov(target, component, j, j) + kappa * sampler->smoothing[j];
        bell.mean.y = mean[j];
        bell.slope = xy / xx;
        bell.sd_y = sqrt(fmax(yy - bell.slope * xy, 1e-16 * yy));
    }
    return bell;
}

static struct target *mixture_of_bells(const struct plane *plane)
{
    double weights[TARGET_MAX_COMPONENTS], covs[TARGET_MAX_COMPONENTS * 4];
    double means[TARGET_MAX_COMPONENTS * 2];
    for (int c = 0; c < plane->bell_count; c++) {
        weights[c] = plane->bells[c].weight;
        means[2 * c] = plane->bells[c].mean.x;
        means[2 * c + 1] = plane->bells[c].mean.y;
        bell_covariance(&plane->bells[c], covs + 4 * c);
    }
    return plane->bell_count == 1
               ? target_gaussian(2, means, covs, NULL)
               : target_mixture(2, plane->bell_count, weights, means, covs, NULL);
}

static void open_plane(struct plane *plane, enum isa isa, const struct sampler *sampler,
                       const int coordinates[2], double kappa)
{
    struct target *target = sampler->target;
    *plane = (struct plane){
        .isa = isa,
        .bell_count = target->components,
        .wall = sampler->penalty.set.shape == SHAPE_NONE ? WALL_NONE : WALL_HARD,
        .penalty = sampler->penalty,
        .temperature = 1,
    };
    for (int c = 0; c < target->components; c++)
        plane->bells[c] = marginal_bell(sampler, c, coordinates, kappa);
    /* A regression's own potential could cost a pass over its rows. */
    if (target->dim == 2 && kappa == 0 && target->kind != TARGET_REGRESSION)
        plane->target = target_hold(target);
    else if (coordinates[1] >= 0)
        plane->target = mixture_of_bells(plane);
}

void plane_of_target(struct plane *plane, enum isa isa, const struct sampler *sampler,
                     const int coordinates[2])
{
    open_plane(plane, isa, sampler, coordinates, 0);
}

void plane_of_pursuit(struct plane *plane, enum isa isa, const struct sampler *sampler,
                      const int coordinates[2], double kappa)
{
    open_plane(plane, isa, sampler, coordinates, sampler->target->components > 0 ? kappa : 0);
    if (sampler_penalised(sampler))
        plane->wall = WALL_PENALTY;
    /* Tempering does not commute with taking a mixture's marginal. */
    bool known = plane->bell_count == 1 || sampler->target->dim == 2;
    if (known && sampler->temperature > 0)
        plane->temperature = sampler->temperature;
    for (int c = 0; c < plane->bell_count; c++) {
        plane->bells[c].sd_x *= sqrt(plane->temperature);
        plane->bells[c].sd_y *= sqrt(plane->temperature);
    }
}

void plane_clear(struct plane *plane)
{
    if (plane->target)
        target_release(plane->target);
    plane->target = NULL;
}

bool plane_is_mixture(const struct plane *plane)
{
    return plane->wall == WALL_NONE &&
           (plane->bell_count == 1 || (plane->bell_count > 1 && plane->temperature == 1));
}

void plane_potential(const struct plane *plane, size_t count, const struct point *points,
                     double *potentials, struct point *gradients)
{
    potential_evaluate(plane->isa, plane->target,
                       plane->wall == WALL_PENALTY ? &plane->penalty : NULL, count,
                       (const double *)points, potentials, (double *)gradients);
    for (size_t i = 0; i < count && plane->temperature != 1; i++) {
        potentials[i] /= plane->temperature;
        if (gradients)
            gradients[i] = (struct point){gradients[i].x / plane->temperature,
                                          gradients[i].y / plane->temperature};
    }
}

struct window plane_set_bounds(const struct plane *plane)
{
    const struct constraint *set = &plane->penalty.set;
    struct point center = set->centroid;
    double reach = set->shape == SHAPE_DISC ? set->radius : 0;
    struct window bounds = {center.x - reach, center.x + reach, center.y - reach, center.y + reach};
    for (int i = 0; set->shape == SHAPE_POLYGON && i < set->vertex_count; i++) {
        struct point vertex = set->vertices[i];
        bounds = (struct window){fmin(bounds.left, vertex.x), fmax(bounds.right, vertex.x),
                                 fmin(bounds.bottom, vertex.y), fmax(bounds.top, vertex.y)};
    }
    return bounds;
}

bool plane_chord(const struct plane *plane, double x, double *bottom, double *top)
{
    const struct constraint *set = &plane->penalty.set;
    if (set->shape == SHAPE_DISC) {
        double dx = x - set->centroid.x, square = (set->radius - dx) * (set->radius + dx);
        *bottom = set->centroid.y - sqrt(fmax(0, square));
        *top = set->centroid.y + sqrt(fmax(0, square));
        return square > 0;
    }
    *bottom = INFINITY;
    *top = -INFINITY;
    for (int i = 0; i < set->vertex_count; i++) {
        struct point from = set->vertices[i], to = set->vertices[(i + 1) % set->vertex_count];
        if (from.x == to.x || (x < from.x && x < to.x) || (x > from.x && x > to.x))
            continue;
        double y = from.y + (x - from.x) / (to.x - from.x) * (to.y - from.y);
        *bottom = fmin(*bottom, y);
        *top = fmax(*top, y);
    }
    return *bottom < *top;
}
