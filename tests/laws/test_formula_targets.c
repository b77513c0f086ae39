/* Formulas as targets of whole runs. */
#include "support/check.h"

#include "base/alloc.h"
#include "measure/meter.h"
#include "sim/sim.h"

static struct sim *run(const char *name, const char *const overrides[], size_t count)
{
    ds_error error;
    struct preset *preset = preset_load(name, overrides, count, &error);
    assert_ok(preset, error);
    struct sim *sim = sim_new(preset, (struct machine){isa_best(), NULL}, &error);
    assert_non_null(sim);
    assert_ok(sim_advance(sim, sim->lanes[0].settings->steps, &error), error);
    preset_free(preset);
    return sim;
}

static void a_typed_mixture_moves_particles_as_the_built_in_one_does(void **state)
{
    (void)state;
    const char *formula =
        "target={type: formula, potential: "
        "'-log(0.3 exp(-2((x + 2.5)^2 + y^2)) + 0.7 exp(-2((x - 2.5)^2 + y^2)))'}";
    /* The start is a hundred standard deviations away, where each exponential underflows. */
    const char *const overrides[] = {"start={mean: [0, 50], sd: 2}", "steps=100", "particles=300",
                                     formula};
    struct sim *built_in = run("bimodal", overrides, 3), *typed = run("bimodal", overrides, 4);
    struct cloud expected = lane_cloud(&built_in->lanes[0]), got = lane_cloud(&typed->lanes[0]);
    for (size_t i = 0; i < got.count; i++)
        for (int j = 0; j < 2; j++)
            assert_near(cloud_at(&got, i, j), cloud_at(&expected, i, j), 1e-9);
    sim_free(built_in);
    sim_free(typed);
}

static void each_formula_preset_reaches_its_target(void **state)
{
    (void)state;
    static const char *const names[] = {"banana", "donut", "funnel", "double-well", "squiggle"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct sim *sim = run(names[i], NULL, 0);
        struct probe *probe = probe_new(sim->machine);
        struct report report =
            meter_finish(sim->machine, probe_read(probe, &sim->lanes[0], MEASURE_W2));
        assert_int_equal(report.diverged_at, 0);
        assert_between(report.w2, 0, 3 * report.w2_floor);
        assert_between(report.h, 0, 0.8 * report.stability_limit);
        report_clear(&report);
        probe_free(probe);
        sim_free(sim);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_typed_mixture_moves_particles_as_the_built_in_one_does),
        cmocka_unit_test(each_formula_preset_reaches_its_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
