/* A lane's pane: its title, picture, axes and figures. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "sim/framing.h"
#include "view/axes.h"
#include "view/cloud.h"
#include "view/panes.h"
#include "view/readings.h"

struct board lane_board(const struct screen *screen, int lane, struct rect picture)
{
    const struct raster *raster = &screen->frame->lanes[lane].raster;
    struct window window = raster->window;
    double aspect = picture.width / (picture.height * screen->ui->cell_aspect);
    double taken = (window.right - window.left) / (window.top - window.bottom);
    if (!raster->stretched && fabs(taken / aspect - 1) > 1e-3)
        window = window_fitted(window, aspect);
    return (struct board){screen, picture, window};
}

static bool one_dimensional(const struct screen *screen)
{
    return screen_display(screen)->coordinates[1] < 0;
}

static bool differs_between_lanes(const struct frame *frame, const struct param *param,
                                  const char *value)
{
    char other[VALUE_BYTES];
    for (int i = 0; param->scope == SCOPE_LANE && i < frame->lane_count; i++)
        if (readings_lists(param, frame->lanes[i].settings) &&
            strcmp(readings_value(other, param, frame->lanes[i].settings), value) != 0)
            return true;
    return false;
}

/* h, whatever sets this lane apart, and the parameter that the arrows change. */
static void add_parameters(struct phrases *phrases, struct phrases *selection,
                           const struct screen *screen, int lane)
{
    const struct settings *settings = screen->frame->lanes[lane].settings;
    for (const struct param *param = params; param < params + param_count; param++) {
        if (!readings_lists(param, settings))
            continue;
        char value[VALUE_BYTES];
        readings_value(value, param, settings);
        bool named = param->type == PARAM_CHOICE;
        if (lane == screen->lane && param == screen->ui->param)
            phrases_add(selection, 20, ACCENT "▸%s %s", param->name, value);
        else if (strcmp(param->name, "h") == 0 ||
                 (strcmp(param->name, "scheme") != 0 &&
                  differs_between_lanes(screen->frame, param, value)))
            phrases_add(phrases, 10, MUTED "%s%s" PLAIN "%s", named ? "" : param->name,
                        named ? "" : " ", value);
    }
}

static void add_subject(struct phrases *title, const struct screen *screen)
{
    static const char *const views[] = {"cloud", "density", "one chain"};
    const struct display *display = screen_display(screen);
    phrases_add(title, 9, ACCENT "%s", views[display->view]);
    if (screen_lane(screen)->settings->sampler.target->dim > 2)
        phrases_add(title, 8, PLAIN "x%d, x%d" MUTED " of %d", display->coordinates[0] + 1,
                    display->coordinates[1] + 1,
                    screen_lane(screen)->settings->sampler.target->dim);
    if (display->zoom != ZOOM_TARGET)
        phrases_add(title, 7, MUTED "%s",
                    display->zoom == ZOOM_ALL ? "all particles" : "unequal axes");
    if (display->magnify != 1)
        phrases_add(title, 6, MUTED "×%s", ROUNDED(display->magnify, 2));
}

/* Without a panel, the title and the footer say what it would. */
static void draw_captions(const struct screen *screen, const struct lane_layout *place, int index,
                          const struct board *board)
{
    const struct lane_frame *lane = &screen->frame->lanes[index];
    struct phrases title, legend, footer;
    title.count = legend.count = footer.count = 0;
    if (screen->frame->lane_count == 1 && rect_empty(place->footer)) {
        add_subject(&title, screen);
        if (lane->report.diverged_at)
            phrases_add(&title, 10, "%s", readings_stability(lane).word);
        scenery_legend(board, lane, &legend);
        phrases_title(screen, place->box, place->box.y, &title, &legend);
        return;
    }
    const char *label = lane->settings->sampler.scheme->label,
               *word = readings_stability(lane).word;
    if (screen->frame->lane_count == 1)
        phrases_add(&title, 30, ACCENT "%s", label);
    else if (index == screen->lane)
        phrases_add(&title, 30,
                    "%s" REVERSED "▸%c"
                    "%s %s",
                    lane_style(index), 'A' + index, lane_style(index), label);
    else
        phrases_add(&title, 30, "%s%c %s", lane_style(index), 'A' + index, label);
    bool narrow = place->box.width < 36 && !rect_empty(place->footer);
    add_parameters(narrow ? &footer : &title, narrow ? &footer : &title, screen, index);
    phrases_add(narrow ? &footer : &legend, 15, "%s", word);
    int room = screen_title_area(place->box, 0).width - 4 - screen_width(screen, word);
    for (int i = 0; i < title.count; i++)
        room -= screen_width(screen, title.at[i].text) + (i ? 2 : 0);
    if (!narrow && room < 0) {
        legend.count = 0;
        phrases_add(&footer, 15, "%s", word);
    }
    phrases_title(screen, place->box, place->box.y, &title, &legend);
    if (!lane->report.diverged_at)
        readings_add_measured(&footer, lane);
    readings_add_limit(&footer, 6, lane);
    phrases_flow(screen, place->footer, &footer);
}

static void draw_corner_note(const struct screen *screen, struct rect row, const char *text)
{
    row.width -= row.width > 30;
    if (screen_width(screen, text) <= row.width)
        screen_text_right(screen, row, text);
}

static void draw_annealing(const struct screen *screen, struct rect row, double kappa)
{
    row = rect_cut_right(&row, int_min(row.width - 4, 27));
    rect_cut_left(&row,
                  screen_text(screen, row, kappa > 0 ? MUTED "annealing " : MUTED "annealed  "));
    rect_cut_right(&row, row.width > 12);
    screen_text_right(screen, rect_cut_right(&row, 5), PERCENT(floor(100 * (1 - kappa)) / 100));
    screen_meter(screen, row, 1 - kappa, INK_ACCENT);
}

static void draw_blow_up(const struct screen *screen, struct rect picture,
                         const struct lane_frame *lane)
{
    struct phrases lines;
    lines.count = 0;
    const struct raster *raster = &lane->raster;
    if (raster->step < lane->report.diverged_at)
        phrases_add(&lines, 1, MUTED "frozen at step %" PRIu64 "; %s off screen", raster->step,
                    PERCENT((double)raster->off_screen / (double)raster->particles));
    readings_add_blow_up(&lines, lane);
    struct rect measuring =
        rect_inset((struct rect){.width = picture.width}, picture.width > 40, 0);
    int rows;
    for (;; phrases_keep(&lines, lines.count - 1)) {
        rows = 0;
        for (int i = 0; i < lines.count; i++)
            rows += screen_wrap(screen, measuring, 0, lines.at[i].text);
        if (rows <= int_max(int_min(picture.height, 4), picture.height * 3 / 4) || lines.count == 1)
            break;
    }
    struct rect area = rect_cut_bottom(&picture, rows);
    screen_fill(screen, area, INK_BACKGROUND);
    area = rect_inset(area, measuring.x, 0);
    for (int i = 0; i < lines.count; i++)
        rect_cut_top(&area, screen_wrap(screen, area, 0, lines.at[i].text));
}

static void draw_notes(const struct screen *screen, struct rect picture,
                       const struct lane_frame *lane)
{
    if (lane->report.diverged_at) {
        draw_blow_up(screen, picture, lane);
        return;
    }
    if (lane->settings->sampler.scheme->annealed)
        draw_annealing(screen, rect_cut_top(&picture, 1), lane->report.kappa);
    char text[PHRASE_BYTES];
    if (lane->pursued->problem) {
        snprintf(text, sizeof text, WARNING "no contours: " MUTED "the target %s",
                 lane->pursued->problem);
        draw_corner_note(screen, rect_cut_top(&picture, 1), text);
    }
    const struct raster *raster = &lane->raster;
    if (raster->off_screen && !lane->trail) {
        snprintf(text, sizeof text, "%s%" PRIu64 " off screen",
                 raster->off_screen > raster->particles / 10 ? WARNING : MUTED, raster->off_screen);
        draw_corner_note(screen, rect_cut_bottom(&picture, 1), text);
    }
}

/* In one dimension the particles lie in a strip, under their histogram. */
static struct board board_of_cloud(const struct screen *screen, int lane, struct rect picture)
{
    if (one_dimensional(screen) && screen_display(screen)->view != VIEW_CHAIN)
        picture = rect_cut_bottom(&picture, int_max(1, picture.height / 5));
    return lane_board(screen, lane, picture);
}

static void draw_picture(const struct screen *screen, struct rect picture, int index,
                         const struct shading *shading, double peak)
{
    const struct lane_frame *lane = &screen->frame->lanes[index];
    enum view_kind view = screen_display(screen)->view;
    struct board board = board_of_cloud(screen, index, picture);
    if (view == VIEW_CLOUD)
        cloud_draw(shading, peak, &lane->hard->boundary);
    else if (view == VIEW_DENSITY)
        cloud_draw_density(shading, peak);
    else if (lane->trail)
        trail_draw_visits(&board, lane);
    if (one_dimensional(screen)) {
        picture.height -= board.area.height;
        histogram_draw((struct board){screen, picture, board.window}, index, 0);
    } else {
        scenery_draw(&board, lane);
    }
    if (lane->trail)
        trail_draw(&board, lane);
}

static void draw_lane(const struct screen *screen, const struct lane_layout *place, int index,
                      const struct shading *shading, double peak)
{
    const struct lane_frame *lane = &screen->frame->lanes[index];
    struct board board = lane_board(screen, index, place->picture);
    bool chosen = index == screen->lane && screen->frame->lane_count > 1;
    screen_box(screen, place->box,
               lane->report.diverged_at ? INK_DANGER
               : chosen                 ? INK_LANE + index
                                        : INK_BORDER);
    draw_picture(screen, place->picture, index, shading, peak);
    if (!one_dimensional(screen))
        axes_label_inside(&board);
    struct axis across = {{board.window.left, board.window.right}, SCALE_LINEAR};
    axes_label_across(&board, &across, rect_inset(place->box, 1, 0),
                      place->box.y + place->box.height - 1);
    draw_notes(screen, place->picture, lane);
    draw_captions(screen, place, index, &board);
    marginals_draw(screen, place->marginals, index);
}

void lanes_draw(const struct screen *screen, const struct layout *layout)
{
    struct shading shadings[MAX_LANES] = {0};
    int first = layout->first_lane, end = first + layout->lane_count;

    for (int i = first; i < end && screen_display(screen)->view != VIEW_CHAIN; i++) {
        struct board board = board_of_cloud(screen, i, layout->lanes[i].picture);
        shadings[i] = cloud_shade(&board, &screen->frame->lanes[i].raster);
    }
    double peak = cloud_shared_peak(shadings + first, layout->lane_count);
    for (int i = first; i < end; i++) {
        draw_lane(screen, &layout->lanes[i], i, &shadings[i], peak);
        cloud_release(&shadings[i]);
    }
}
