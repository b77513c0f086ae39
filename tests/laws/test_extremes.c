/* Legal settings at the edges of what doubles hold, against answers known in closed form. */
#include <math.h>

#include "base/alloc.h"
#include "support/trial.h"

static struct trial finish(struct preset *preset)
{
    return trial_run(preset, (struct experiment){.final_measures = MEASURE_STANDARD});
}

/* The columns are (1 1 1 0), (1 2 3 1) and (1 0 2 2), scaled by 1e-8, 1 and 1e8. Their Gram matrix
 * has determinant 27 and first cofactor 54, so the first coefficient has nearly all the variance.
 */
static void theory_survives_badly_scaled_columns(void **state)
{
    (void)state;
    struct trial trial = finish(preset_written(
        "{target: {type: regression, data: [[1e-8, 1, 1e8, 0], [1e-8, 2, 0, 0], [1e-8, 3, 2e8, 0], "
        "[0, 1, 2e8, 0]]}, start: {mean: 0, sd: 0}, steps: 0, particles: 10}"));
    assert_near(trial.reports[0].w2_theory / 1e8, sqrt(54.0 / 27), 1e-9);
    trial_clear(&trial);
}

static void a_far_mode_counts_by_its_weight_however_light(void **state)
{
    (void)state;
    for (int digits = 6; digits <= 42; digits += 12) {
        struct trial trial = finish(
            preset_written("{target: {type: mixture, weights: [1, 9e-%d], means: [[0, 0], "
                           "[1e%d, 0]]}, start: {mean: 0, sd: 1}, steps: 0, particles: 20000}",
                           2 * digits, digits));
        assert_near(trial.reports[0].w2, 3, 0.03);
        trial_clear(&trial);
    }
}

/* A huge box is how one writes a quadrant. */
static void a_far_vertex_costs_no_accuracy(void **state)
{
    (void)state;
    struct trial trials[2];
    for (int k = 0; k < 2; k++)
        trials[k] = finish(
            preset_written("{target: {type: gaussian}, constraint: {type: box, lo: [0.5, "
                           "-1e%d], hi: 1e%d}, start: {mean: 0, sd: 1}, h: 0.002, steps: 50, "
                           "particles: 500, lanes: [{scheme: ula}, {scheme: pula}]}",
                           k ? 30 : 2, k ? 30 : 2));
    for (int lane = 0; lane < 2; lane++) {
        const struct report *small = &trials[0].reports[lane], *huge = &trials[1].reports[lane];
        assert_near(huge->mean[0], small->mean[0], 1e-12);
        assert_near(huge->mean[1], small->mean[1], 1e-12);
        assert_near(huge->outside, small->outside, 0);
    }
    assert_true(trials[1].reports[0].outside > 0.05);
    assert_near(trials[1].reports[1].outside, 0, 0);
    trial_clear(&trials[0]);
    trial_clear(&trials[1]);
}

static void a_target_finer_than_the_doubles_has_no_w2(void **state)
{
    (void)state;
    struct trial trial = finish(
        preset_written("{target: {type: gaussian, mean: [1e17, 0]}, start: {mean: [1e17, 0], "
                       "sd: 1}, steps: 0, particles: 100}"));
    assert_true(isnan(trial.reports[0].w2));
    assert_string_equal(trial.reports[0].w2_problem,
                        "is too narrow for its distance from the origin");
    trial_clear(&trial);
}

static void going_far_is_divergence_only_where_the_target_is_not(void **state)
{
    (void)state;
    static const struct {
        const char *settings;
        bool diverges;
    } cases[] = {
        {"target: {type: formula, potential: '(x - 3e6)^2 + (y + 1e6)^2'}, h: 0.2", false},
        {"target: {type: formula, potential: '(x^2 + y^2) / 4e12'}, h: 1e6, temperature: 1e4",
         false},
        {"target: {type: gaussian, cov: 1e4}, h: 5e3, temperature: 1e8", false},
        {"target: {type: formula, potential: 'x^2 + y^2'}, h: 1.2", true},
        {"target: {type: formula, potential: '-x^2 - y^2'}, h: 0.2", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct trial trial = trial_run(
            preset_written("{%s, scheme: ula, steps: 50, particles: 100}", cases[i].settings),
            (struct experiment){0});
        assert_int_equal(trial.reports[0].diverged_at > 0, cases[i].diverges);
        trial_clear(&trial);
    }
}

static void a_flat_formula_fills_a_set_of_any_size(void **state)
{
    (void)state;
    for (int digits = -30; digits <= 30; digits += 15) {
        struct trial trial = finish(
            preset_written("{target: {type: formula, potential: '0'}, constraint: {type: circle, "
                           "radius: 1e%d}, start: {mean: 0, sd: 0}, steps: 0, particles: 10}",
                           digits));
        assert_near(trial.reports[0].w2 / pow(10, digits), M_SQRT1_2, 1e-4);
        trial_clear(&trial);
    }
}

static void the_floor_between_narrow_modes_is_that_of_the_median_split(void **state)
{
    (void)state;
    /* W2 squared is the share that must cross, whose median size is 0.6745 deviations. The median
     * of 15 samples gives a W2 within these factors of that 99 times in 100. */
    static const int counts[] = {5000, 20000, 65536, 200000};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        struct trial trial =
            finish(preset_written("{target: {type: mixture, weights: [0.3, 0.7], means: [[0, 0], "
                                  "[1, 0]], covs: 1e-8}, steps: 0, particles: %d}",
                                  counts[i]));
        assert_between(trial.reports[0].w2_floor / sqrt(0.6745 * sqrt(0.21 / counts[i])), 0.62,
                       1.37);
        trial_clear(&trial);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(theory_survives_badly_scaled_columns),
        cmocka_unit_test(a_far_mode_counts_by_its_weight_however_light),
        cmocka_unit_test(a_far_vertex_costs_no_accuracy),
        cmocka_unit_test(a_target_finer_than_the_doubles_has_no_w2),
        cmocka_unit_test(going_far_is_divergence_only_where_the_target_is_not),
        cmocka_unit_test(a_flat_formula_fills_a_set_of_any_size),
        cmocka_unit_test(the_floor_between_narrow_modes_is_that_of_the_median_split),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
