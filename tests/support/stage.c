#include "support/stage.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "support/check.h"

static void measure(struct stage *stage)
{
    unsigned measures = camera_measures(stage->sim);
    for (int i = 0; i < stage->sim->lane_count; i++) {
        const struct lane *lane = &stage->sim->lanes[i];
        struct report report =
            meter_finish(stage->sim->machine, probe_read(stage->probe, lane, measures));
        camera_note(stage->camera, lane->id, &report, measures);
        report_clear(&report);
    }
}

struct stage *stage_open(const char *yaml, struct machine machine)
{
    struct stage *stage = alloc_zeroed(1, sizeof *stage);
    ds_error error;
    struct node *document = node_parse("stage", yaml, strlen(yaml), &error);
    assert_ok(document, error);
    struct preset *preset = preset_resolve("stage", document, NULL, 0, &error);
    assert_ok(preset, error);
    stage->sim = sim_new(preset, machine, &error);
    assert_ok(stage->sim, error);
    assert_ok(theme_load(&stage->theme, "dark", &error), error);
    preset_free(preset);
    node_release(document);

    stage->probe = probe_new(machine);
    stage->camera = camera_new(machine);
    stage->ui = (struct ui){.glyphs = GLYPHS_BRAILLE,
                            .colour = true,
                            .background_colours = true,
                            .cell_aspect = 2,
                            .panes = PANE_ALL,
                            .param = param_find("h"),
                            .part = -1};
    measure(stage);
    stage_show(stage, 80, 24);
    return stage;
}

void stage_close(struct stage *stage)
{
    frame_free(stage->frame);
    camera_free(stage->camera);
    probe_free(stage->probe);
    sim_free(stage->sim);
    grid_clear(&stage->grid);
    free(stage->text);
    free(stage);
}

void stage_run(struct stage *stage, int steps, int every)
{
    for (ds_error error; steps > 0; steps -= every) {
        assert_ok(sim_advance(stage->sim, (uint64_t)(steps < every ? steps : every), &error),
                  error);
        measure(stage);
        stage_show(stage, 80, 24);
    }
}

bool stage_apply(struct stage *stage, const char *text)
{
    struct action action;
    ds_error error;
    assert_ok(action_parse(&action, text, &error), error);
    bool applied = sim_apply(stage->sim, &action, &error);
    action_clear(&action);
    return applied;
}

const char *stage_show(struct stage *stage, int columns, int rows)
{
    /* The first frame tells the view what the second must be taken for. */
    for (int pass = 0; pass < 2; pass++) {
        struct frame_request request = view_request(columns, rows, stage->frame, &stage->ui);
        frame_free(stage->frame);
        stage->frame = camera_take(stage->camera, stage->probe, stage->sim, request);
    }
    return stage_redraw(stage, columns, rows);
}

const char *stage_redraw(struct stage *stage, int columns, int rows)
{
    grid_resize(&stage->grid, columns, rows);
    view_draw(&stage->grid, stage->frame, &stage->ui, &stage->theme);
    free(stage->text);
    size_t size;
    FILE *stream = open_memstream(&stage->text, &size);
    grid_write_text(&stage->grid, stream);
    fclose(stream);
    return stage->text;
}

struct cell stage_cell(const struct stage *stage, int column, int row)
{
    return stage->grid.cells[row * stage->grid.columns + column];
}
