#include "view/ticks.h"

#include <math.h>
#include <stdio.h>

#include "base/alloc.h"

static int limit_count(int most)
{
    return most < 1 ? 1 : most > MAX_TICKS ? MAX_TICKS : most;
}

static bool range_usable(struct range range)
{
    double span = range.high - range.low;
    return isfinite(span) && span > 1e-300 && span > 1e-14 * fabs(range.low);
}

static double multiples_within(struct range range, double step)
{
    return floor(range.high / step + 1e-9) - ceil(range.low / step - 1e-9) + 1;
}

/* The finest round step, not below `least`, that gives at most `most` ticks. */
static double round_step(struct range range, int most, double least)
{
    static const double mantissas[] = {1, 2, 5};
    int decade = (int)floor(log10((range.high - range.low) / (most + 1)));
    for (int i = 0;; i++) {
        int exponent = decade + i / 3;
        double step = mantissas[i % 3] * pow(10, exponent);
        if (step >= least && !(multiples_within(range, step) > most))
            return step;
    }
}

static void label_multiple(struct tick *tick, double step)
{
    double size = fabs(tick->value);
    int digits = size > 0 ? (int)(floor(log10(size) + 1e-9) - floor(log10(step) + 1e-9)) + 1 : 1;
    if (size >= 1 && size < 1e5 && step >= 1)
        snprintf(tick->label, sizeof tick->label, "%.0f", tick->value);
    else
        number_rounded(tick->label, tick->value, digits);
}

static struct ticks multiples(struct range range, int most, double least)
{
    struct ticks ticks = {0};
    if (!range_usable(range))
        return ticks;
    double step = round_step(range, limit_count(most), least);
    double first = ceil(range.low / step - 1e-9), count = multiples_within(range, step);
    for (; ticks.count < count; ticks.count++) {
        struct tick *tick = &ticks.at[ticks.count];
        tick->value = (first + ticks.count) * step + 0.0; /* the sum turns -0 into 0 */
        label_multiple(tick, step);
    }
    return ticks;
}

struct ticks ticks_linear(struct range range, int most)
{
    return multiples(range, most, 0);
}

struct ticks ticks_whole(struct range range, int most)
{
    struct ticks ticks = multiples(range, most, 1);
    if (range.high < 1e4 || range.high >= 1e9 || range.low > range.high / 2)
        return ticks;
    bool millions = range.high >= 2e6;
    for (struct tick *tick = ticks.at; tick < ticks.at + ticks.count; tick++)
        if (tick->value != 0)
            snprintf(tick->label, sizeof tick->label, "%g%c", tick->value / (millions ? 1e6 : 1e3),
                     millions ? 'M' : 'k');
    return ticks;
}

/* False if there would be more than `most`. Mantissas end with 0. */
static bool fill_decades(struct ticks *ticks, struct range range, int most, int stride,
                         const double *mantissas)
{
    ticks->count = 0;
    for (int decade = (int)floor(log10(range.low)); decade <= log10(range.high) + 1e-9; decade++) {
        for (const double *mantissa = mantissas; decade % stride == 0 && *mantissa; mantissa++) {
            double value = *mantissa * pow(10, decade);
            if (value < range.low * (1 - 1e-9) || value > range.high * (1 + 1e-9))
                continue;
            if (ticks->count == most)
                return false;
            struct tick *tick = &ticks->at[ticks->count++];
            tick->value = value;
            if (decade < -3 || decade > 3)
                snprintf(tick->label, sizeof tick->label, "%.0fe%d", *mantissa, decade);
            else
                snprintf(tick->label, sizeof tick->label, "%g", value);
        }
    }
    return true;
}

struct ticks ticks_logarithmic(struct range range, int most)
{
    static const double mantissas[][4] = {{1, 2, 5}, {1, 3}, {1}};
    struct ticks ticks = {0};
    if (!range_usable(range) || range.low <= 0)
        return ticks;
    if (range.high < 4 * range.low)
        return ticks_linear(range, most);
    for (int i = 0;; i++)
        if (fill_decades(&ticks, range, limit_count(most), i < 3 ? 1 : i - 1,
                         mantissas[i < 2 ? i : 2]))
            return ticks;
}

size_t range_points_shown(const struct lane_frame *lane)
{
    size_t count = lane->curve.count;
    double end = (double)lane->report.diverged_at;
    while (end > 0 && count > 0 && lane->curve.points[count - 1].position[AXIS_STEPS] >= end)
        count--;
    return count;
}

/* The least of 1, 1.5, 2, 3, 4, 6, 8 times a power of ten that is not below `value`. */
static double round_up(double value)
{
    static const double mantissas[] = {1, 1.5, 2, 3, 4, 6, 8};
    double decade = pow(10, floor(log10(value)));
    for (size_t i = 0; i < COUNT_OF(mantissas); i++)
        if (mantissas[i] * decade >= value * (1 - 1e-9))
            return mantissas[i] * decade;
    return 10 * decade;
}

struct range range_of_run(const struct frame *frame, enum plot_axis axis)
{
    enum { FEWEST_STEPS = 20 };
    double end = 1e-300;
    for (int i = 0; i < frame->lane_count; i++) {
        const struct report *report = &frame->lanes[i].report;
        double clocks[] = {(double)report->steps, report->time, report->gradient_evals};
        end = fmax(end, clocks[axis]);
        if (report->steps < FEWEST_STEPS)
            end = fmax(end, FEWEST_STEPS * (axis == AXIS_TIME ? report->h : 1));
    }
    return (struct range){0, round_up(fmin(end, 1e300))};
}

static void include(struct range *range, double value, bool logarithmic)
{
    if (!isfinite(value) || (logarithmic && value <= 0))
        return;
    range->low = value < range->low ? value : range->low;
    range->high = value > range->high ? value : range->high;
}

struct spread {
    struct range values, floors, exact;
    double opening; /* the largest of the lanes' first values */
};

static struct spread spread_of(const struct frame *frame, enum plot_metric metric, double since)
{
    const struct range none = {INFINITY, -INFINITY};
    bool logarithmic = metric_infos[metric].logarithmic;
    struct spread spread = {none, none, none, 0};
    for (const struct lane_frame *lane = frame->lanes; lane < frame->lanes + frame->lane_count;
         lane++) {
        double first = NAN;
        for (size_t i = 0, count = range_points_shown(lane); i < count; i++) {
            const struct metric_value *point = &lane->curve.points[i].metrics[metric];
            /* The last point before `since` counts, as the curve comes from there. */
            bool early = i + 1 < count && lane->curve.points[i + 1].position[AXIS_STEPS] < since;
            double high = spread.values.high;
            include(&spread.values, point->value, logarithmic);
            spread.values.high = early ? high : spread.values.high;
            include(&spread.floors, point->floor, logarithmic);
            include(&spread.exact, point->theory, logarithmic);
            first = isfinite(first) ? first : point->value;
        }
        spread.opening = isfinite(first) ? fmax(spread.opening, first) : spread.opening;
    }
    return spread;
}

struct range range_of_metric(const struct frame *frame, enum plot_metric metric)
{
    return range_of_metric_since(frame, metric, 0);
}

struct range range_of_metric_since(const struct frame *frame, enum plot_metric metric, double step)
{
    struct spread spread = spread_of(frame, metric, step);
    double low = fmin(spread.values.low, spread.floors.low);
    double high = fmax(spread.values.high, spread.floors.high);
    if (!metric_infos[metric].logarithmic) {
        if (metric == METRIC_ACCEPTANCE || !(high > 1e-300))
            return (struct range){0, 1};
        return (struct range){low < -0.05 * high ? -round_up(-low) : 0,
                              round_up(fmin(high, 1e300))};
    }
    if (low > high)
        return (struct range){0.01, 10};
    /* Noise dips below the floor and an exact curve may fall for ever: neither is followed far. */
    if (isfinite(spread.floors.low))
        low = fmax(low, spread.floors.low / 3);
    low = fmax(fmin(low, fmax(spread.exact.low, low / 3)), 1e-290);
    high = fmin(fmin(high, fmax(100 * spread.opening, 1e4 * low)), 1e290);
    low = fmax(fmin(low, 1e280), high * 1e-9);
    /* Ends on a ladder of quarter decades keep the axis still while the values wobble. */
    double bottom = floor(4 * log10(low) - 0.2) / 4, top = ceil(4 * log10(high)) / 4;
    return (struct range){pow(10, bottom), pow(10, fmax(top, bottom + 1))};
}
