#include "support/trial.h"

#include <stdlib.h>
#include <string.h>

struct preset *trial_shipped(const char *name, const char *changes)
{
    enum { MOST = 16 };
    ds_error error;
    struct node *map = node_parse("trial", changes, strlen(changes), &error);
    assert_ok(map, error);
    assert_true(map->count <= MOST);
    char texts[MOST][256];
    const char *overrides[MOST];
    for (size_t i = 0; i < map->count; i++) {
        char *value = node_to_text(map->items[i]);
        snprintf(texts[i], sizeof texts[i], "%s=%s", map->keys[i]->text, value);
        overrides[i] = texts[i];
        free(value);
    }
    struct preset *preset = preset_load(name, overrides, map->count, &error);
    assert_ok(preset, error);
    node_release(map);
    return preset;
}

struct law *trial_law(const struct preset *preset, bool pursued)
{
    const struct sampler *sampler = &preset->lanes[0]->sampler;
    const int coordinates[2] = {0, sampler->target->dim > 1 ? 1 : -1};
    struct plane plane;
    if (pursued)
        plane_of_pursuit(&plane, isa_best(), sampler, coordinates, 0);
    else
        plane_of_target(&plane, isa_best(), sampler, coordinates);
    return law_new(&plane, LAW_REFERENCE_POINTS);
}

struct trial trial_run(struct preset *preset, struct experiment experiment)
{
    ds_error error;
    struct trial trial = {.sim = sim_new(preset, (struct machine){.isa = isa_best()}, &error)};
    assert_ok(trial.sim, error);
    assert_ok(experiment_run(&experiment, trial.sim, trial.reports, &error), error);
    preset_free(preset);
    return trial;
}

void trial_clear(struct trial *trial)
{
    for (int i = 0; i < trial->sim->lane_count; i++)
        report_clear(&trial->reports[i]);
    sim_free(trial->sim);
}
