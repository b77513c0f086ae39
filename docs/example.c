/* Lets ULA settle on a Gaussian with a coarse step, then refines the step and sees the bias fall.
 *
 *     cc example.c $(pkg-config --cflags --libs driftscope) && ./a.out
 */
#include <driftscope.h>
#include <stdio.h>

static bool advance_and_print(ds_sim *sim, uint64_t steps, ds_error *error)
{
    double h, w2, exact;
    if (!ds_sim_advance(sim, steps, error) || !ds_sim_w2(sim, 0, &w2, error) ||
        !ds_sim_measure(sim, 0, "h", &h, error) ||
        !ds_sim_measure(sim, 0, "w2_theory", &exact, error))
        return false;
    printf("h %.2f: W2 %.3f, exact %.3f\n", h, w2, exact);
    return true;
}

int main(void)
{
    ds_error error;
    ds_sim *sim = NULL;
    ds_config *config = ds_config_load("gaussian", &error);
    if (config && ds_config_set(config, "particles", "50000", &error) &&
        ds_config_set_number(config, "h", 0.5, &error))
        sim = ds_sim_new(config, &error);
    ds_config_free(config);

    bool ok = sim && advance_and_print(sim, 200, &error) &&
              ds_sim_apply(sim, "{set: {h: 0.2}}", &error) && advance_and_print(sim, 200, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    ds_sim_free(sim);
    return ok ? 0 : 1;
}
