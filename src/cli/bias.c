/* The order of bias is the slope of log W2 against log h once the chain has settled. A point that
 * is still on its way there, or lost in sampling noise, says nothing about it and is left out. */
#include <gsl/gsl_fit.h>
#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/curves.h"

static const double CLEAR_OF_FLOOR = 3, EXACT_SETTLED = 0.05, MEASURED_SETTLED = 0.2;

enum use { USED, MISSING, UNSETTLED, UNCHECKED, TOO_SMALL, USE_COUNT };

static enum use judge(const struct sweep_curve *curve, size_t point, bool exact)
{
    const struct sample *mean = &curve->means[point];
    double now = exact ? mean->w2_theory : mean->w2;
    double before = exact ? mean->w2_theory_before : mean->w2_before;
    if (!isfinite(now))
        return MISSING;
    if (exact ? isnan(curve->exact[point]) : now < CLEAR_OF_FLOOR * mean->w2_floor)
        return TOO_SMALL;
    if (isnan(before))
        return UNCHECKED;
    return fabs(before - now) <= (exact ? EXACT_SETTLED : MEASURED_SETTLED) * now ? USED
                                                                                  : UNSETTLED;
}

static void print_fit(const double *log_h, const double *log_w2, size_t count, bool exact)
{
    double intercept, slope, c00, c01, slope_variance, residual;
    char low[NUMBER_TEXT], high[NUMBER_TEXT];
    gsl_fit_linear(log_h, 1, log_w2, 1, count, &intercept, &slope, &c00, &c01, &slope_variance,
                   &residual);
    console_print(STYLE_BOLD, "%.2f", slope);
    if (count > 2)
        printf(" +/- %.2f", ceil(100 * sqrt(slope_variance)) / 100);
    printf(" from %s at %zu values of h, %s to %s\n",
           exact ? "the exact w2_theory" : "the measured w2", count,
           number_rounded(low, exp(log_h[0]), 3), number_rounded(high, exp(log_h[count - 1]), 3));
}

static void print_omissions(const size_t tally[USE_COUNT], bool exact)
{
    const char *const reasons[USE_COUNT] = {
        [MISSING] = "diverged, not run or without a W2",
        [UNSETTLED] = "still changing in the second half of the run; raise steps",
        [UNCHECKED] = "not measured half way through the run; lower --every",
        [TOO_SMALL] = exact ? "with no bias to speak of"
                            : "under 3 times the sampling floor; raise particles",
    };
    for (int use = MISSING; use < USE_COUNT; use++) {
        if (tally[use]) {
            console_print(STYLE_DIM, "    left out: %zu %s", tally[use], reasons[use]);
            putchar('\n');
        }
    }
}

static void print_curve(const struct curves *curves, const struct sweep_curve *curve)
{
    double *log_h = alloc_zeroed(2 * curves->points, sizeof *log_h),
           *log_w2 = log_h + curves->points;
    size_t tally[USE_COUNT] = {0};
    bool exact = false;
    for (size_t i = 0; i < curves->points; i++)
        exact |= isfinite(curve->means[i].w2_theory);
    for (size_t i = 0; i < curves->points; i++) {
        log_h[tally[USED]] = log(curves->x[i]);
        log_w2[tally[USED]] = log(exact ? curve->means[i].w2_theory : curve->means[i].w2);
        tally[judge(curve, i, exact)]++;
    }
    printf("  %s: ", curve->label);
    if (tally[USED] >= 2 && log_h[0] < log_h[tally[USED] - 1])
        print_fit(log_h, log_w2, tally[USED], exact);
    else
        puts("not fitted; that takes two usable values of h");
    print_omissions(tally, exact);
    free(log_h);
}

void bias_print(const struct curves *curves)
{
    console_print(STYLE_BOLD, "\nOrder of bias");
    printf(" (slope of log W2 against log h%s)\n",
           curves->sweep->has_set ? "; W2 includes the penalty's bias" : "");
    for (size_t i = 0; i < curves->count; i++)
        print_curve(curves, &curves->curves[i]);
}
