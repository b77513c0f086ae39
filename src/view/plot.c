/* The chosen metric over the run, and the changes that were made on the way. */
#include <math.h>

#include "view/panes.h"
#include "view/plot.h"
#include "view/readings.h"

/* A column of dots behind the curves, under the symbol of each change. */
static void draw_marks(const struct plot *plot)
{
    const struct board *board = &plot->board;
    const struct frame *frame = board->screen->frame;
    for (const struct mark *mark = frame->marks; mark < frame->marks + frame->mark_count; mark++) {
        int x, y;
        if (!board_cell(board, (struct point){mark->position[plot->axis], board->window.top}, &x,
                        &y))
            continue;
        board_sign(board->screen, x, y, (uint32_t)mark->symbol, INK_ACCENT, ATTRIBUTE_BOLD);
        for (int row = y + 1; row < y + board->area.height; row++) {
            uint32_t glyph = screen_cell(board->screen, x, row)->glyph;
            if (glyph == ' ' || (plot->filled && glyph == U'█'))
                board_sign(board->screen, x, row, U'┊', INK_BORDER, 0);
        }
    }
}

static void draw_divergences(const struct plot *plot)
{
    const struct frame *frame = plot->board.screen->frame;
    for (int i = 0; i < frame->lane_count; i++) {
        struct point at = {frame->lanes[i].diverged_position[plot->axis], plot->board.window.top};
        if (frame->lanes[i].report.diverged_at)
            board_glyph(&plot->board, at, 'X', INK_DANGER);
    }
}

/* What the latest change has done, which may be too little for the curve to show. */
static void add_effect(struct phrases *title, const struct frame *frame, enum plot_metric metric)
{
    const struct lane_frame *lane = frame->lanes;
    if (frame->lane_count > 1 || !frame->mark_count || lane->report.diverged_at)
        return;
    const struct mark *mark = &frame->marks[frame->mark_count - 1];
    double step = mark->position[AXIS_STEPS];
    char before[NUMBER_TEXT], now[NUMBER_TEXT];
    if (mark->symbol != 'x' && (double)frame->step > step &&
        readings_metric_at(before, lane, metric, step) &&
        readings_metric_at(now, lane, metric, INFINITY))
        phrases_add(title, 2, PLAIN "%s" MUTED " → " STRONG "%s", before, now);
}

static void draw_title(const struct plot *plot, struct rect box, struct drawn drawn)
{
    static const char *const axes[] = {"step", "time", "gradient evaluations"};
    const struct screen *screen = plot->board.screen;
    const struct metric_info *info = &metric_infos[plot->metric];
    bool ascii = screen_ascii(screen), braille = screen->ui->glyphs == GLYPHS_BRAILLE, lost = false;
    struct phrases title, legend;
    title.count = legend.count = 0;
    phrases_add(&title, 2, ACCENT "%s", info->label);
    add_effect(&title, screen->frame, plot->metric);
    if (box.width >= 76)
        phrases_add(&title, 1, MUTED "%sby %s", info->logarithmic ? "log axis, " : "",
                    axes[plot->axis]);
    if (drawn.floor)
        phrases_add(&legend, 3, FLOOR "%s" MUTED " floor", ascii ? "=" : braille ? "⠂⠂" : "• •");
    if (drawn.exact)
        phrases_add(&legend, 2, THEORY "%s" MUTED " exact", ascii ? "." : braille ? "⠒⠒" : "••");
    for (int i = 0; i < screen->frame->lane_count; i++)
        lost |= screen->frame->lanes[i].report.diverged_at > 0;
    if (lost)
        phrases_add(&legend, 1, DANGER "X" MUTED " diverged");
    phrases_title(screen, box, box.y, &title, &legend);
}

static void explain_emptiness(const struct plot *plot)
{
    const struct screen *screen = plot->board.screen;
    const struct lane_frame *lane = screen_lane(screen);
    const char *idle = metric_idle_reason(plot->metric, lane->settings);
    char text[PHRASE_BYTES] = "";
    if (idle)
        snprintf(text, sizeof text, MUTED "%s", idle);
    else if (lane->report.w2_problem)
        snprintf(text, sizeof text, WARNING "the target %s", lane->report.w2_problem);
    else if (metric_infos[plot->metric].needs == MEASURE_CHAIN)
        snprintf(text, sizeof text, MUTED "measured after the burn-in");
    screen_wrap(screen, rect_inset(plot->board.area, 1, (plot->board.area.height - 2) / 2), 0,
                text);
}

/* The steps for which the axis has room from the start. A scene's length is known. */
static double horizon_of(const struct screen *screen)
{
    double length = (double)screen_lane(screen)->settings->steps;
    return screen->ui->scene_count && length > 0 ? length : fmin(fmax(length, 20), 100);
}

/* Past the horizon it grows with the run, so the curve is squeezed smoothly and never jumps. */
static struct range range_across(const struct frame *frame, enum plot_axis axis, double horizon)
{
    double end = 1e-300;
    for (const struct lane_frame *lane = frame->lanes; lane < frame->lanes + frame->lane_count;
         lane++) {
        const struct report *report = &lane->report;
        double steps = (double)report->steps;
        const double clocks[] = {steps, report->time, report->gradient_evals};
        const double rates[] = {1, report->h, steps > 0 ? report->gradient_evals / steps : 1};
        end = fmax(end, clocks[axis] + rates[axis] * fmax(horizon - steps, 0));
    }
    return (struct range){0, fmin(end, 1e300)};
}

void plot_draw(const struct screen *screen, struct rect box)
{
    static const char *const axes[] = {"step", "time", "grads"};
    if (rect_empty(box))
        return;
    const struct frame *frame = screen->frame;
    const struct display *display = screen_display(screen);
    enum scale scale = metric_infos[display->metric].logarithmic ? SCALE_LOG
                       : metric_is_share(display->metric)        ? SCALE_PERCENT
                                                                 : SCALE_LINEAR;
    /* In a long run the opening fall gives way, so that later changes have the height. */
    double horizon = horizon_of(screen), step = (double)frame->step;
    double since = fmin((step - 3 * horizon) / 2, step / 10);
    struct plot plot = {.across = {range_across(frame, display->axis, horizon),
                                   display->axis == AXIS_TIME ? SCALE_LINEAR : SCALE_WHOLE},
                        .up = {range_of_metric_since(frame, display->metric, since), scale},
                        .metric = display->metric,
                        .axis = display->axis,
                        .filled = frame->lane_count == 1 && screen->ui->glyphs == GLYPHS_BLOCKS &&
                                  board_shades_behind(screen)};
    screen_box(screen, box, INK_BORDER);
    struct rect inside = rect_inset(box, 1, 1),
                border = {inside.x, box.y + box.height - 1, inside.width, 1};
    plot.board = axes_chart(screen, inside, &plot.across, &plot.up);
    rect_cut_left(&border, screen_format(screen, border, ACCENT "%s", axes[display->axis]));
    axes_label_across(&plot.board, &plot.across, border, border.y);

    struct drawn drawn = plot_draw_curves(&plot);
    draw_marks(&plot);
    draw_divergences(&plot);
    draw_title(&plot, box, drawn);
    if (!drawn.measured)
        explain_emptiness(&plot);
}
