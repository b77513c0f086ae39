#include <gsl/gsl_sf_erf.h>
#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "metric/moments.h"
#include "support/trial.h"

#define NORMAL "target: {type: gaussian, mean: [0, 0], cov: [[1, 0], [0, 1]]}"
#define FORMULA(text) "target: {type: formula, potential: \"" text "\"}"

struct known_law {
    const char *preset;
    double mean[2], xx, xy, yy;
};

static struct law *law_of(const char *keys, bool pursued)
{
    struct preset *preset = preset_written("{%s}", keys);
    struct law *law = trial_law(preset, pursued);
    preset_free(preset);
    return law;
}

/* The tolerance is in units of the law's own deviations. */
static void expect_moments(const double mean[2], const double cov[4], const struct known_law *known,
                           double tolerance)
{
    double sx = sqrt(known->xx), sy = sqrt(known->yy);
    const double got[] = {mean[0], mean[1], cov[0], cov[1], cov[3]};
    const double wanted[] = {known->mean[0], known->mean[1], known->xx, known->xy, known->yy};
    const double units[] = {sx, sy, sx * sx, sx * sy, sy * sy};
    for (size_t i = 0; i < COUNT_OF(got); i++)
        check_between(got[i], wanted[i] - tolerance * units[i], wanted[i] + tolerance * units[i],
                      known->preset, __FILE__, __LINE__);
}

static void expect_laws(const struct known_law *laws, size_t count, bool pursued)
{
    for (size_t i = 0; i < count; i++) {
        struct law *law = law_of(laws[i].preset, pursued);
        expect_moments(law->mean, law->cov, &laws[i], 2e-4);
        law_free(law);
    }
}

static void formulas_are_found_at_any_place_and_scale(void **state)
{
    (void)state;
    const struct known_law laws[] = {
        {FORMULA("((x-1e5)^2 + (y+3e4)^2)/2e-4"), {1e5, -3e4}, 1e-4, 0, 1e-4},
        {FORMULA("x^2/2e12 + y^2/2e-12"), {0, 0}, 1e12, 0, 1e-12},
        {FORMULA("x^2/2 + (y-x)^2/2e-8"), {0, 0}, 1, 1, 1 + 1e-8},
        {FORMULA("abs(x) + abs(y-2)"), {0, 2}, 2, 0, 2},
        {FORMULA("x^2/4 + 2*(y - x^2/3 + 1)^2"), {0, -1.0 / 3}, 2, 0, 0.25 + 8.0 / 9},
        {FORMULA("x^2/18 + x/2 + y^2*exp(-x)/2"), {0, 0}, 9, 0, exp(4.5)},
        {FORMULA("y^2/18 + y/2 + x^2*exp(-y)/2"), {0, 0}, exp(4.5), 0, 9},
        {FORMULA("x^2/8 + 10*(y - sin(2*x))^2"), {0, 0}, 4, 8 * exp(-8), 0.55},
        {FORMULA("(sqrt(x^2+y^2) - 10)^2/2e-4"), {0, 0}, 50.00015, 0, 50.00015},
        {FORMULA("(x^2 - 1e6)^2/8e4 + y^2"), {0, 0}, 1e6, 0, 0.5},
        {FORMULA("3.5*log(1 + (x^2+y^2)/5)"), {0, 0}, 5.0 / 3, 0, 5.0 / 3},
        {FORMULA("(x^2+y^2)/2 + log(x^2+y^2)/4"), {0, 0}, 0.75, 0, 0.75},
        {FORMULA("-log(exp(-(x-20)^2-y^2) + exp(-9*(x+7)^2-9*(y-15)^2))"),
         {17.3, 1.5},
         0.45 + 1 / 180.0 + 0.09 * 729,
         -0.09 * 27 * 15,
         0.45 + 1 / 180.0 + 0.09 * 225},
    };
    expect_laws(laws, COUNT_OF(laws), false);
}

static void sets_may_be_remote_huge_or_tiny(void **state)
{
    (void)state;
    /* Beyond a, a normal has mean m = hazard(a) and variance 1 - m (m - a). */
    double mx = gsl_sf_hazard(30), my = gsl_sf_hazard(40);
    const struct known_law laws[] = {
        {NORMAL ", constraint: {type: box, lo: [30, 40], hi: [35, 45]}",
         {mx, my},
         1 - mx * (mx - 30),
         0,
         1 - my * (my - 40)},
        {NORMAL ", constraint: {type: circle, center: [5e5, 0], radius: 1e6}", {0, 0}, 1, 0, 1},
        {NORMAL ", constraint: {type: box, lo: [0, -1e6], hi: [1e6, 1e6]}",
         {sqrt(2 / M_PI), 0},
         1 - 2 / M_PI,
         0,
         1},
        {NORMAL ", constraint: {type: circle, center: [1, 2], radius: 1e-6}",
         {1, 2},
         0.25e-12,
         0,
         0.25e-12},
        {"target: {type: gaussian, mean: [0, 0], cov: [[1e-100, 0], [0, 1e-100]]}, "
         "constraint: {type: l1, radius: 1}",
         {0, 0},
         1e-100,
         0,
         1e-100},
        {FORMULA("0*x") ", constraint: {type: l1, radius: 3}", {0, 0}, 1.5, 0, 1.5},
        {"target: {type: gaussian, mean: [0, 0], cov: [[1, 0.9999999999], [0.9999999999, 1]]}, "
         "constraint: {type: box, lo: [-20, 0], hi: [20, 20]}",
         {sqrt(2 / M_PI), sqrt(2 / M_PI)},
         1 - 2 / M_PI,
         1 - 2 / M_PI,
         1 - 2 / M_PI},
        /* The wall halves the narrow mode, which leaves equal weights. */
        {"target: {type: mixture, weights: [2, 1], means: [[-100, 0], [100, 0]], covs: "
         "[[[1e-8, 0], [0, 1e-8]], [[1, 0], [0, 1]]]}, "
         "constraint: {type: box, lo: [-100, -50], hi: [150, 50]}",
         {0, 0},
         10000.5,
         0,
         0.5},
    };
    expect_laws(laws, COUNT_OF(laws), false);
}

static void temperature_widens_what_is_pursued(void **state)
{
    (void)state;
    const struct known_law laws[] = {
        {NORMAL ", temperature: 4", {0, 0}, 4, 0, 4},
        {FORMULA("abs(x) + y^2/2") ", temperature: 3", {0, 0}, 18, 0, 3},
        /* Far apart, the weights go as their square roots: 1 to 3. */
        {"target: {type: mixture, weights: [1, 9], means: [[-20, 0], [20, 0]], covs: "
         "[[[1, 0], [0, 1]], [[1, 0], [0, 1]]]}, temperature: 2",
         {10, 0},
         302,
         0,
         2},
    };
    expect_laws(laws, COUNT_OF(laws), true);
}

static void a_formula_without_a_law_says_why(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {FORMULA("x^2"), "cannot be normalised"},
        {FORMULA("-x^2 - y^2"), "cannot be normalised"},
        {FORMULA("x + y"), "cannot be normalised"},
        {FORMULA("x^3 + y^2"), "cannot be normalised"},
        {FORMULA("(x - y)^2"), "cannot be normalised"},
        {FORMULA("sin(x) + cos(y)"), "cannot be normalised"},
        {FORMULA("-5*exp(-x^2 - y^2)"), "cannot be normalised"},
        {FORMULA("log(1 + x^2 + y^2)"), "cannot be normalised"},
        {FORMULA("x/2 + y^2*exp(-x)/2"), "cannot be normalised"},
        {FORMULA("x^2 + y^2 + 1/x"), "singular"},
        {FORMULA("x^2 + y^2 + log(x^2 + y^2)"), "singular"},
        {FORMULA("1.5*log(1 + x^2 + y^2)"), "no finite variance"},
        {FORMULA("2*log(1 + x^2 + y^2)"), "no finite variance"},
        {FORMULA("x - log(x) + y^2"), "undefined in places"},
        {FORMULA("sqrt(-1 - x^2)"), "everywhere"},
        {FORMULA("x^2 + y^2 + sin(300*x)*sin(300*y)"), "too rough"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct law *law = law_of(cases[i][0], false);
        assert_contains(law->problem ? law->problem : cases[i][0], cases[i][1]);
        assert_true(isnan(law->mean[0]) && law->points.count == 0);
        law_free(law);
    }
}

static void points_and_samples_have_the_moments_of_the_law(void **state)
{
    (void)state;
    enum { COUNT = 200000 };
    static const char *const names[] = {"gaussian",   "bimodal", "spectral", "triangle",
                                        "regression", "banana",  "donut"};
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        struct preset *preset = trial_shipped(names[n], "{}");
        struct law *law = trial_law(preset, false);
        struct known_law known = {
            names[n], {law->mean[0], law->mean[1]}, law->cov[0], law->cov[1], law->cov[3]};
        double mean[2] = {0}, cov[4] = {0};
        for (size_t i = 0; i < law->points.count; i++) {
            double at[2] = {law->points.x[i], law->points.y[i]};
            for (int k = 0; k < 4; k++) {
                mean[k / 2] += law->points.weight[i] * at[k / 2] / 2;
                cov[k] += law->points.weight[i] * (at[k / 2] - law->mean[k / 2]) *
                          (at[k % 2] - law->mean[k % 2]);
            }
        }
        expect_moments(mean, cov, &known, 1e-3);
        for (int random = 0; random < 2; random++) {
            struct cloud sample = {law_sample(law, 1, COUNT, random ? COUNT : 0), COUNT, 2};
            moments_plane((struct machine){.isa = isa_best()}, &sample, mean, cov);
            /* Four standard errors of a variance where the kurtosis is 11, as on the banana. */
            expect_moments(mean, cov, &known, random ? 4 * sqrt(10.0 / COUNT) : 5e-3);
            free((void *)sample.x);
        }
        law_free(law);
        preset_free(preset);
    }
}

static void curvature_is_that_of_the_stiffest_direction(void **state)
{
    (void)state;
    struct law *tilted = law_of(FORMULA("x^2 + x*y + y^2"), false);
    struct law *quartic = law_of(FORMULA("x^2/2 + y^4/4"), false);
    assert_near(law_curvature(tilted), 3, 1e-6);
    /* 3 y^2 where y^4/4 is the 99.9th percentile of a gamma law of shape 1/4, 4.3764. */
    assert_near(law_curvature(quartic), 3 * sqrt(4 * 4.3764), 0.5);
    law_free(tilted);
    law_free(quartic);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_are_found_at_any_place_and_scale),
        cmocka_unit_test(sets_may_be_remote_huge_or_tiny),
        cmocka_unit_test(temperature_widens_what_is_pursued),
        cmocka_unit_test(a_formula_without_a_law_says_why),
        cmocka_unit_test(points_and_samples_have_the_moments_of_the_law),
        cmocka_unit_test(curvature_is_that_of_the_stiffest_direction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
