#include "view/layout.h"

#include <math.h>

#include "view/panes.h"

enum {
    SIDE_COLUMNS = 80, /* a side pane needs a screen of this size */
    SIDE_ROWS = 24,
    NARROWEST_LANE = 20,
    LOWEST_PANE = 6,
    LESSON_CAPTION = 220,
};

/* From the longest caption and never from a message, so that nothing moves as they change. */
static int caption_rows(const struct screen *screen, int columns, int rows)
{
    size_t longest = screen->frame->longest_caption;
    if (screen->ui->scene_count > 0)
        longest = LESSON_CAPTION;
    int width = columns - 2, most = rows >= 20 ? 3 : 2;
    if (longest <= (size_t)width)
        return 1;
    return int_min(most, 1 + (int)fmin((double)longest / (width - 5), most));
}

static bool wants(const struct screen *screen, enum pane pane)
{
    return screen->ui->panes & pane;
}

static bool shows_step(const struct screen *screen)
{
    const struct trail *trail = screen_lane(screen)->trail;
    return trail && trail->part_count > 0;
}

static bool has_ratios(const struct screen *screen)
{
    return screen_lane(screen)->settings->sampler.target->dim > 2;
}

static bool has_marginals(const struct screen *screen)
{
    return wants(screen, PANE_MARGINALS) && screen_display(screen)->coordinates[1] >= 0;
}

/* Shares the side column, under the panel, among the panes that fit, most wanted first. */
static void stack_side(struct layout *layout, const struct screen *screen, struct rect side,
                       int plot_rows)
{
    bool chain = screen_display(screen)->view == VIEW_CHAIN;
    int story = wants(screen, PANE_HISTORY) ? history_rows(screen, side.width) : 0;
    if (story && side.height >= 36) /* in two sizes, so that the pane above seldom moves */
        layout->history = rect_cut_bottom(&side, story <= 8 ? 8 : int_max(plot_rows, 10));
    layout->panel = rect_cut_top(&side, panel_rows(screen, side.width));

    struct rect *pane = NULL;
    if (chain && side.height >= 10)
        pane = shows_step(screen) ? &layout->step : &layout->trace;
    else if (has_ratios(screen) && side.height >= LOWEST_PANE)
        pane = &layout->ratios;
    else if (has_marginals(screen) && side.height >= LOWEST_PANE)
        pane = &layout->marginals;
    else if (wants(screen, PANE_HISTORY) && rect_empty(layout->history) && side.height >= 4)
        pane = &layout->history;
    if (pane == &layout->ratios && has_marginals(screen) && side.height >= 2 * LOWEST_PANE + 2)
        layout->marginals = rect_cut_bottom(&side, side.height / 2);
    if (pane)
        *pane = side;
    else
        layout->panel.height += side.height;
}

/* What a view cannot do without, if the side column had no room for it. */
static struct rect *missing_pane(struct layout *layout, const struct screen *screen)
{
    enum view_kind view = screen_display(screen)->view;
    struct rect *pane = NULL;
    if (view == VIEW_CHAIN)
        pane = shows_step(screen) ? &layout->step : &layout->trace;
    else if (has_ratios(screen))
        pane = &layout->ratios;
    else if (has_marginals(screen) && screen->frame->lane_count == 1 &&
             (view == VIEW_DENSITY || !wants(screen, PANE_PANEL)))
        pane = &layout->marginals;
    return pane && rect_empty(*pane) ? pane : NULL;
}

static void place_missing_pane(struct layout *layout, const struct screen *screen,
                               struct rect *stage)
{
    const struct display *display = screen_display(screen);
    bool alone = screen->frame->lane_count == 1;
    /* Beside one chain, its trace says more than the whole cloud's W2. */
    if (display->view == VIEW_CHAIN &&
        (display->metric == METRIC_W2 || display->metric == METRIC_W2_GAUSSIAN) &&
        rect_empty(layout->trace) && rect_empty(layout->step))
        layout->trace = rect_cut_top(&layout->plot, layout->plot.height);
    struct rect *pane = missing_pane(layout, screen);
    if (!pane)
        return;
    const struct window *target = &screen_lane(screen)->hard->window;
    bool flat = target->right - target->left > 2 * (target->top - target->bottom);
    bool below = pane == &layout->ratios || (pane == &layout->marginals && flat);
    if (alone && !below && stage->width >= 46 && stage->height >= 9)
        *pane = rect_cut_right(stage, int_min(stage->width * 21 / 50, 60));
    else if (layout->plot.width >= 76 && layout->plot.height > 0)
        *pane = rect_cut_right(&layout->plot, layout->plot.width * 9 / 20);
    else if (stage->height >= 2 * LOWEST_PANE + 1)
        *pane = rect_cut_bottom(stage, int_max(LOWEST_PANE, stage->height / 3));
}

static int figure_rows(struct rect box)
{
    int rows = box.width >= 90 ? 1 : box.width >= 36 ? 2 : box.width >= 29 ? 3 : 4;
    return int_min(rows + (box.height >= 26), (box.height - 2) / (box.width >= 29 ? 4 : 3));
}

static void divide_lane(struct lane_layout *lane, const struct layout *layout,
                        const struct screen *screen)
{
    struct rect inside = rect_inset(lane->box, 1, 1);
    lane->has_panel = screen->frame->lane_count == 1 && !rect_empty(layout->panel);
    lane->figures = rect_inset(rect_cut_top(&inside, lane->has_panel ? 0 : figure_rows(lane->box)),
                               inside.width >= 24, 0);
    /* A tall lane has rows that a round picture could not use. */
    int spare = inside.height - (int)(0.85 * inside.width / screen->ui->cell_aspect);
    if (screen->frame->lane_count > 1 && has_marginals(screen) && spare >= LOWEST_PANE) {
        int rows = int_min(spare, 9);
        lane->marginals = rect_cut_bottom(&lane->box, rows);
        inside.height -= rows;
    }
    lane->picture = inside;
}

/* Lanes go side by side, or in two rows where that makes their pictures larger. Those that do not
 * fit are reached by paging with the chosen lane. All get the same size, as they share a raster. */
static void place_lanes(struct layout *layout, const struct screen *screen, struct rect stage)
{
    int count = screen->frame->lane_count, across = count, down = 1;
    int half = (count + 1) / 2;
    double aspect = screen->ui->cell_aspect;
    if (count > 1 && fmin((double)stage.width / half - 2, (0.5 * stage.height - 5) * aspect) >
                         1.1 * fmin((double)stage.width / count - 2, (stage.height - 5) * aspect))
        across = half, down = 2;
    across = int_clamp(stage.width / NARROWEST_LANE, 1, across);
    layout->lane_count = int_min(count, across * down);
    layout->first_lane =
        int_min(screen->lane / layout->lane_count * layout->lane_count, count - layout->lane_count);
    int width = stage.width / across, height = stage.height / down;
    for (int i = 0; i < layout->lane_count; i++) {
        int column = i % across, row = i / across;
        int x = across > 1 ? column * (stage.width - width) / (across - 1) : 0;
        struct lane_layout *lane = &layout->lanes[layout->first_lane + i];
        lane->box = (struct rect){stage.x + x, stage.y + row * height, width, height};
        divide_lane(lane, layout, screen);
    }
}

static void place_map(struct layout *layout, const struct screen *screen, struct rect *body)
{
    if (body->width < 64) {
        layout->map = rect_cut_top(body, body->height);
        return;
    }
    layout->map = rect_cut_right(body, body->width >= 130 ? 60 : 34);
    int rows = panel_rows(screen, layout->map.width);
    if (wants(screen, PANE_PANEL) && layout->map.height - rows >= 22)
        layout->panel = rect_cut_top(&layout->map, rows);
}

struct layout layout_of(const struct screen *screen, int columns, int rows)
{
    struct layout layout = {0};
    struct rect body = {0, 0, columns, rows};
    layout.header = rect_cut_top(&body, 1);
    layout.keys = rect_cut_bottom(&body, 1);
    layout.caption = rect_cut_bottom(&body, caption_rows(screen, columns, rows));

    bool alone = screen->frame->lane_count == 1;
    bool panel = wants(screen, PANE_PANEL) && columns >= SIDE_COLUMNS && rows >= SIDE_ROWS;
    int side_columns = int_clamp(columns * 3 / 8, 30, 60);
    int plot_rows =
        wants(screen, PANE_PLOT) && body.height >= 12
            ? int_clamp((body.height + 1) * 8 / 25, body.height < 16 ? 4 : LOWEST_PANE, 13)
            : 0;
    if (screen->ui->map && screen_display(screen)->map != MAP_OFF)
        place_map(&layout, screen, &body);
    else if (panel && alone)
        stack_side(&layout, screen, rect_cut_right(&body, side_columns), plot_rows);
    if (rect_empty(body))
        return layout;

    layout.plot = rect_cut_bottom(&body, plot_rows);
    if (layout.plot.width >= 150 && plot_rows >= 10 && rect_empty(layout.map) &&
        rect_empty(layout.panel) && (panel || wants(screen, PANE_HISTORY)))
        *(panel ? &layout.panel : &layout.history) = rect_cut_right(&layout.plot, side_columns);
    place_missing_pane(&layout, screen, &body);
    place_lanes(&layout, screen, body);
    return layout;
}
