/* One chain: its trail, trace and autocorrelation. */
#include <math.h>

#include "view/axes.h"
#include "view/panes.h"

/* In one dimension the trail runs down the picture as it ages. */
static struct point trail_point(const struct lane_frame *lane, size_t age, size_t length)
{
    struct point at = lane->trail->points[lane->trail->count - 1 - age];
    if (lane->settings->display.coordinates[1] < 0)
        at.y = 0.97 - 0.97 * (double)age / (double)length;
    return at;
}

void trail_draw_visits(const struct board *board, const struct lane_frame *lane)
{
    struct pen dot = {.ink = INK_RAMP + 1, .ascii = '.', .fine = true};
    dot.attributes = board->screen->ui->colour ? 0 : ATTRIBUTE_DIM;
    size_t most =
        (size_t)board->area.height * (board->screen->ui->glyphs == GLYPHS_BRAILLE ? 14 : 5);
    for (size_t age = 0;
         age < lane->trail->count && age < most && lane->settings->display.coordinates[1] >= 0;
         age++)
        board_line(board, &dot, trail_point(lane, age, most), trail_point(lane, age, most));
}

void trail_draw(const struct board *board, const struct lane_frame *lane)
{
    const struct trail *trail = lane->trail;
    bool flat = lane->settings->display.coordinates[1] < 0;
    int joined = flat ? DOTS_DOWN * board->area.height : 8 + board->area.height;
    int newest = trail->part_count && !flat; /* the parts stand in for the last step */
    for (int age = int_min(joined, (int)trail->count - 1) - 1; age >= newest; age--) {
        int level = board->screen->ui->frugal ? 1 : 3 * age / joined;
        struct pen line = {.ink = INK_RAMP + RAMP_LEVELS - 1 - 3 * level, .merges = true};
        board_line(board, &line, trail_point(lane, age + 1, joined),
                   trail_point(lane, age, joined));
    }
    if (trail->part_count && !flat)
        step_draw_parts(board, lane, false);
    if (trail->count)
        board_glyph(board, trail_point(lane, 0, joined), U'●', INK_TEXT);
}

static void draw_trace(const struct screen *screen, struct rect box, int index)
{
    const struct lane_frame *lane = &screen->frame->lanes[index];
    const struct trail *trail = lane->trail;
    char title[NUMBER_TEXT], note[2 * NUMBER_TEXT] = "";
    int coordinate = lane->settings->display.coordinates[0];
    if (screen->frame->lane_count > 1)
        snprintf(title, sizeof title, "%s%c trace of x%d", lane_style(index), 'A' + index,
                 coordinate + 1);
    else
        snprintf(title, sizeof title, "trace of x%d", coordinate + 1);
    if (lane->report.ergodic_mean && !lane->report.diverged_at)
        snprintf(note, sizeof note, "average " PLAIN "%s",
                 ROUNDED(lane->report.ergodic_mean[coordinate], 2));
    struct rect inside = phrases_box(screen, box, title, note);
    int room = int_clamp(3 * DOTS_ACROSS * inside.width, 200, TRAIL_POINTS);
    if (screen->ui->scene_count && lane->settings->steps >= 20 &&
        lane->settings->steps < (uint64_t)room)
        room = (int)lane->settings->steps + 1;
    int count = int_min((int)trail->count, room);
    double end = (double)lane->raster.step, start = fmax(0, end - room + 1);
    struct axis across = {{start, start + room - 1}, SCALE_WHOLE};
    struct axis up = {{lane->pursued->window.left, lane->pursued->window.right}, SCALE_LINEAR};
    struct point points[TRAIL_POINTS];
    for (int i = 0; i < count; i++) {
        points[i] =
            (struct point){end - (count - 1 - i), trail->points[trail->count - count + i].x};
        if (fabs(points[i].y) < 1e100)
            up.range =
                (struct range){fmin(up.range.low, points[i].y), fmax(up.range.high, points[i].y)};
    }
    struct board board = axes_chart(screen, inside, &across, &up);
    axes_label_across(&board, &across, inside, inside.y + inside.height);
    struct pen pen = plot_pen(screen, index);
    for (int i = 0; i < count; i++)
        board_line(&board, &pen, points[i - (i > 0)], points[i]);
}

static void draw_autocorrelation(const struct screen *screen, struct rect box,
                                 const struct lane_frame *lane)
{
    const struct trail *trail = lane->trail;
    struct rect inside =
        phrases_box(screen, box, box.width >= 19 ? "autocorrelation" : "ACF", "by lag");
    if (!trail->lag_count) {
        screen_wrap(screen, rect_inset(inside, 1, 0), 0,
                    lane->raster.step < lane->settings->burn_in + TRAIL_LAGS
                        ? MUTED "shown after the burn-in"
                        : MUTED "the chain has not moved");
        return;
    }
    double lowest = 0;
    for (int lag = 0; lag < trail->lag_count; lag++)
        lowest = fmin(lowest, trail->autocorrelation[lag]);
    struct axis across = {{0, TRAIL_LAGS}, SCALE_WHOLE};
    struct axis up = {{lowest < -0.5 ? -1 : lowest < -0.15 ? -0.5 : -0.15, 1}, SCALE_LINEAR};
    struct board board = axes_chart(screen, inside, &across, &up);
    axes_label_across(&board, &across, inside, inside.y + inside.height);
    struct pen pen = plot_pen(screen, screen->lane);
    pen.ascii = '|';
    for (int lag = 0; lag < trail->lag_count; lag++)
        board_line(&board, &pen, (struct point){lag, 0},
                   (struct point){lag, trail->autocorrelation[lag]});
}

void trace_draw(const struct screen *screen, struct rect box)
{
    const struct lane_frame *lane = screen_lane(screen);
    if (rect_empty(box) || !lane->trail)
        return;
    int lanes = screen->frame->lane_count;
    if (lanes > 1 && box.width >= 26 * lanes) {
        if (box.height >= 12 && box.width >= 35 * lanes + 24)
            draw_autocorrelation(screen, rect_cut_right(&box, box.width / 4), lane);
        for (int i = 0; i < lanes; i++)
            draw_trace(screen, rect_cut_left(&box, box.width / (lanes - i)), i);
        return;
    }
    struct rect first = box.height >= 10 && box.width < 70
                            ? rect_cut_top(&box, (box.height + 1) / 2)
                            : rect_cut_left(&box, box.width * 3 / 5);
    draw_trace(screen, first, screen->lane);
    draw_autocorrelation(screen, box, lane);
}
