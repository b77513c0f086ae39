#include <math.h>

#include "scheme/stability.h"
#include "support/reference.h"
#include "support/setup.h"

static struct sampler sampler_for(const char *scheme, double friction)
{
    static struct target plain = {.dim = 2, .least_curvature = INFINITY}; /* all as given */
    return (struct sampler){
        .scheme = scheme_find(scheme), .target = &plain, .friction = friction, .temperature = 1};
}

static void check_limits(const struct node *entry)
{
    const struct node *expect = reference_node(entry, "expect");
    for (size_t i = 0; i < expect->count; i++) {
        struct sampler sampler =
            sampler_for(expect->keys[i]->text, reference_number(entry, "params.friction"));
        reference_expect(entry, expect->keys[i]->text,
                         stability_limit(&sampler, reference_number(entry, "params.L")));
    }
}

static void check_variances(const struct node *entry)
{
    const struct node *expect = reference_node(entry, "expect");
    for (size_t i = 0; i < expect->count; i++) {
        struct sampler sampler =
            sampler_for(expect->keys[i]->text, reference_number(entry, "params.friction"));
        sampler.h = reference_number(entry, "params.h");
        sampler.gradient_noise = reference_number(entry, "params.gradient_noise");
        reference_expect(entry, expect->keys[i]->text, stability_variance(&sampler, 1));
    }
}

static void reference_cases(void **state)
{
    (void)state;
    reference_each("stability", check_limits);
    reference_each("stationary_variance", check_variances);
}

static double limit(const char *scheme, double friction, double curvature)
{
    struct sampler sampler = sampler_for(scheme, friction);
    return stability_limit(&sampler, curvature);
}

static void limits_match_closed_forms_at_extreme_scales(void **state)
{
    (void)state;
    for (int power = -12; power <= 12; power += 3) {
        for (int damping = -6; damping <= 6; damping++) {
            double l = pow(10, power), gamma = sqrt(l) * pow(10, damping);
            double em =
                gamma * gamma <= 4 * l ? gamma / l : 4 / (gamma + sqrt(gamma * gamma - 4 * l));
            double ubu = limit("ubu", gamma, l);
            assert_near(limit("ula", gamma, l) * l, 2, 1e-9);
            assert_near(limit("baoab", gamma, l) * sqrt(l), 2, 1e-6);
            assert_near(limit("obabo", gamma, l) * sqrt(l), 2, 1e-6);
            assert_near(limit("em", gamma, l) / em, 1, 1e-4);
            assert_near(ubu * l * tanh(gamma * ubu / 2) / (2 * gamma), 1, 1e-6);
        }
    }
}

static void without_friction_only_the_splittings_are_stable(void **state)
{
    (void)state;
    assert_near(limit("em", 0, 4), 0, 0);
    assert_near(limit("klmc", 0, 4), 0, 0);
    assert_near(limit("krmid", 0, 4), 0, 0);
    assert_near(limit("ubu", 0, 4), 1, 0);
    assert_near(limit("baoab", 0, 4), 1, 0);
    assert_true(isinf(limit("mala", 0, 4)));
}

static void the_limit_counts_the_wall_and_the_preconditioner(void **state)
{
    (void)state;
    struct preset *preset =
        preset_written("{target: {type: gaussian}, constraint: circle, lambda: 0.1,"
                       " lanes: [{scheme: ula, h: 0.03}, {scheme: pula}]}");
    assert_near(stability_limit(&preset->lanes[0]->sampler, 1), 2.0 / 101, 1e-12);
    assert_near(stability_growth(&preset->lanes[0]->sampler, 1), 0.03 * 101 - 1, 1e-12);
    assert_near(stability_limit(&preset->lanes[1]->sampler, 1), 2, 0);
    preset_free(preset);
    preset = preset_written(
        "{target: {type: spectral, dim: 45}, lanes: [{scheme: ald-em}, {scheme: ald-elp}]}");
    assert_near(stability_limit(&preset->lanes[0]->sampler, NAN), 2.0 / (45 * 45), 1e-13);
    assert_true(isinf(stability_limit(&preset->lanes[1]->sampler, NAN)));
    preset_free(preset);
}

static void high_friction_euler_fails_in_the_flattest_direction(void **state)
{
    (void)state;
    struct preset *preset = preset_written(
        "{target: {type: gaussian, cov: [1, 0.25]}, scheme: em, friction: 4, h: 0.63}");
    assert_near(stability_limit(&preset->lanes[0]->sampler, 4), 4 / (4 + sqrt(12)), 1e-9);
    assert_near(stability_growth(&preset->lanes[0]->sampler, 4), 0.63 * (2 + sqrt(3)) - 1, 1e-9);
    preset_free(preset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reference_cases),
        cmocka_unit_test(limits_match_closed_forms_at_extreme_scales),
        cmocka_unit_test(without_friction_only_the_splittings_are_stable),
        cmocka_unit_test(the_limit_counts_the_wall_and_the_preconditioner),
        cmocka_unit_test(high_friction_euler_fails_in_the_flattest_direction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
