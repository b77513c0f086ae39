#include "frame/backdrop.h"

#include <math.h>

#include "base/number.h"

static bool same_coordinates(const struct settings *a, const struct settings *b)
{
    return a->display.coordinates[0] == b->display.coordinates[0] &&
           a->display.coordinates[1] == b->display.coordinates[1];
}

static bool same_hard_law(const struct settings *a, const struct settings *b)
{
    return a->sampler.target == b->sampler.target &&
           constraint_equal(&a->sampler.penalty.set, &b->sampler.penalty.set) &&
           same_coordinates(a, b);
}

static bool same_pursued_law(const struct settings *first, const struct settings *second)
{
    const struct sampler *a = &first->sampler, *b = &second->sampler;
    return same_hard_law(first, second) && a->temperature == b->temperature &&
           sampler_penalised(a) == sampler_penalised(b) &&
           penalty_equal(&a->penalty, &b->penalty) &&
           numbers_equal(a->smoothing, b->smoothing, a->target->dim);
}

bool backdrop_follow(struct backdrop *backdrop, const struct backdrop *all, size_t count,
                     struct machine machine, const struct lane *lane)
{
    /* The smoothed target's width goes as the root of kappa; a notch of this is under a dot. */
    const double notches = 96, root = round(notches * sqrt(lane_kappa(lane))) / notches;
    struct settings *settings = lane->settings;
    struct backdrop next = {settings, root * root, NULL, NULL};
    if (backdrop->settings == settings && backdrop->kappa == next.kappa)
        return true;
    for (const struct backdrop *at = all; at < all + count; at++) {
        if (!next.hard && at->settings && same_hard_law(at->settings, settings))
            next.hard = outline_hold(at->hard);
        if (!next.pursued && at->settings && at->kappa == next.kappa &&
            same_pursued_law(at->settings, settings))
            next.pursued = outline_hold(at->pursued);
    }
    const int *shown = settings->display.coordinates;
    if (!next.hard)
        next.hard = outline_new(machine, &settings->sampler, OUTLINE_HARD, 0, shown);
    if (!next.pursued)
        next.pursued = outline_new(machine, &settings->sampler, OUTLINE_PURSUED, next.kappa, shown);
    bool same = !backdrop->settings || same_coordinates(backdrop->settings, settings);
    settings_hold(settings);
    backdrop_clear(backdrop);
    *backdrop = next;
    return same;
}

void backdrop_clear(struct backdrop *backdrop)
{
    if (backdrop->settings) {
        settings_release(backdrop->settings);
        outline_release(backdrop->hard);
        outline_release(backdrop->pursued);
    }
    *backdrop = (struct backdrop){0};
}
