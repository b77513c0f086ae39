#include <math.h>

#include "metric/outline.h"
#include "support/trial.h"

static struct outline *outline_of(struct preset *preset, enum outline_kind kind, double kappa,
                                  int first, int second)
{
    struct outline *outline =
        outline_new((struct machine){.isa = isa_best()}, &preset->lanes[0]->sampler, kind, kappa,
                    (const int[]){first, second});
    preset_free(preset);
    return outline;
}

/* Expects each contour to be closed, and a circle about (+-offset, 0) of its level's radius. */
static void expect_circles(const struct outline *outline, size_t modes, double offset,
                           double (*radius)(double mass), double scale)
{
    assert_int_equal(outline->contour_count, modes * OUTLINE_LEVELS);
    for (size_t c = 0; c < outline->contour_count; c++) {
        const struct polyline *line = &outline->contours[c];
        double expected = scale * radius(outline_masses[line->level]);
        assert_true(line->count > 30);
        assert_memory_equal(&line->points[0], &line->points[line->count - 1], sizeof(struct point));
        for (size_t i = 0; i < line->count; i++)
            assert_near(hypot(fabs(line->points[i].x) - offset, line->points[i].y), expected,
                        0.015 * expected);
    }
}

static double normal_radius(double mass)
{
    return sqrt(-2 * log(1 - mass));
}

static double unit_disc_radius(double mass)
{
    return normal_radius(mass * (1 - exp(-0.5)));
}

static double marginal_moment(const struct marginal *marginal, int power)
{
    double step = (marginal->high - marginal->low) / (OUTLINE_MARGINAL_POINTS - 1), sum = 0;
    for (int i = 0; i < OUTLINE_MARGINAL_POINTS; i++)
        sum += marginal->density[i] * step * pow(marginal->low + i * step, power);
    return sum;
}

static void contours_enclose_their_masses(void **state)
{
    (void)state;
    struct outline *formula = outline_of(
        preset_written("target: {type: formula, potential: (x^2+y^2)/18}"), OUTLINE_HARD, 0, 0, 1);
    struct outline *disc = outline_of(trial_shipped("circle", "{}"), OUTLINE_HARD, 0, 0, 1);
    expect_circles(formula, 1, 0, normal_radius, 3);
    expect_circles(disc, 1, 0, unit_disc_radius, 1);
    for (size_t i = 0; i < disc->boundary.count; i++)
        assert_near(hypot(disc->boundary.points[i].x, disc->boundary.points[i].y), 1, 1e-12);
    assert_between(disc->window.right, 1, 1.3);
    outline_release(formula);
    outline_release(disc);
}

static void narrow_far_modes_are_drawn_and_smoothed(void **state)
{
    (void)state;
    for (int smoothed = 0; smoothed < 2; smoothed++) {
        struct preset *preset = preset_written(
            "{target: {type: mixture, weights: [1, 1], means: [[-500, 0], [500, 0]], covs: "
            "[[[1e-4, 0], [0, 1e-4]], [[1e-4, 0], [0, 1e-4]]]}, scheme: ald-elp, smoothing: [8, "
            "8]}");
        struct outline *outline = outline_of(preset, OUTLINE_PURSUED, 0.5 * smoothed, 0, 1);
        expect_circles(outline, 2, 500, normal_radius, sqrt(1e-4 + 4 * smoothed));
        assert_near(marginal_moment(&outline->marginals[0], 0), 1, 1e-6);
        outline_release(outline);
    }
}

static void hard_contours_stay_in_the_set_and_penalised_ones_leave_it(void **state)
{
    (void)state;
    for (enum outline_kind kind = OUTLINE_HARD; kind <= OUTLINE_PURSUED; kind++) {
        struct outline *outline = outline_of(trial_shipped("square", "{}"), kind, 0, 0, 1);
        double reach = 0;
        for (size_t c = 0; c < outline->contour_count; c++)
            for (size_t i = 0; i < outline->contours[c].count; i++)
                reach = fmax(reach, fabs(outline->contours[c].points[i].x));
        assert_between(reach, kind == OUTLINE_HARD ? 1 - 1e-6 : 1.05,
                       kind == OUTLINE_HARD ? 1 : 1.3);
        outline_release(outline);
    }
}

static void swapped_coordinates_mirror_everything(void **state)
{
    (void)state;
    struct outline *outline = outline_of(trial_shipped("triangle", "{}"), OUTLINE_HARD, 0, 1, 0);
    /* The triangle reaches to x = 3 and y = 2, and the mean is that of reference_values.yaml. */
    assert_between(outline->window.top, 3, 3.5);
    assert_between(outline->window.right, 2, 2.5);
    assert_near(marginal_moment(&outline->marginals[0], 1), 0.0260314, 2e-3);
    assert_near(marginal_moment(&outline->marginals[1], 1), 0.1023491, 2e-3);
    for (size_t i = 0; i < outline->boundary.count; i++)
        assert_between(outline->boundary.points[i].x, -1, 2);
    outline_release(outline);
}

static void any_pair_of_coordinates_or_one_alone_can_be_shown(void **state)
{
    (void)state;
    struct outline *pair = outline_of(trial_shipped("spectral", "{}"), OUTLINE_HARD, 0, 9, 0);
    assert_near(marginal_moment(&pair->marginals[0], 2), 1e-6, 1e-8);
    assert_near(marginal_moment(&pair->marginals[1], 2), 17, 0.05);
    struct outline *line =
        outline_of(trial_shipped("spectral", "{target.dim: 1}"), OUTLINE_HARD, 0, 0, -1);
    assert_int_equal(line->contour_count, 0);
    assert_true(line->window.bottom < line->window.top);
    assert_near(marginal_moment(&line->marginals[0], 1), 2, 0.01);
    outline_release(pair);
    outline_release(line);
}

static void a_target_without_a_law_still_has_a_window(void **state)
{
    (void)state;
    struct outline *outline =
        outline_of(preset_written("target: {type: formula, potential: x}"), OUTLINE_HARD, 0, 0, 1);
    assert_contains(outline->problem, "cannot be normalised");
    assert_int_equal(outline->contour_count, 0);
    assert_between(outline->window.right - outline->window.left, 1, 100);
    outline_release(outline);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contours_enclose_their_masses),
        cmocka_unit_test(narrow_far_modes_are_drawn_and_smoothed),
        cmocka_unit_test(hard_contours_stay_in_the_set_and_penalised_ones_leave_it),
        cmocka_unit_test(swapped_coordinates_mirror_everything),
        cmocka_unit_test(any_pair_of_coordinates_or_one_alone_can_be_shown),
        cmocka_unit_test(a_target_without_a_law_still_has_a_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
