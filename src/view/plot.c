/* The chosen metric over the run, and the changes that were made on the way. */
#include <math.h>

#include "view/axes.h"
#include "view/panes.h"

enum series { SERIES_FLOOR, SERIES_EXACT, SERIES_MEASURED };

struct plot {
    struct board board;
    struct axis across, up;
    enum plot_metric metric;
    enum plot_axis axis;
};

struct pen plot_pen(const struct screen *screen, int lane)
{
    return (struct pen){.ink = INK_LANE + lane,
                        .attributes = ATTRIBUTE_BOLD,
                        .ascii = screen->frame->lane_count > 1 ? (char)('a' + lane) : '*'};
}

/* False if the point was not measured for this. A failed estimate is NaN. */
static bool value_of(const struct plot *plot, const struct curve_point *point, enum series series,
                     double *value)
{
    const struct metric_value *values = &point->metrics[plot->metric];
    *value = series == SERIES_FLOOR   ? values->floor
             : series == SERIES_EXACT ? values->theory
                                      : values->value;
    return series == SERIES_EXACT || !(metric_infos[plot->metric].needs & ~point->measured);
}

/* What is out of range lies along the edge; an exact curve just leaves. */
static double height_of(const struct plot *plot, double value, enum series series)
{
    const struct range *range = &plot->up.range;
    if (!isfinite(value))
        return NAN;
    if (series != SERIES_EXACT)
        value = value < range->low ? range->low : value > range->high ? range->high : value;
    return axis_position(&plot->up, value);
}

/* Points within one column of dots are averaged, which keeps a noisy curve a line. */
struct tracer {
    struct point previous, sum;
    int count, column;
};

static void tracer_flush(struct tracer *tracer, const struct board *board, const struct pen *pen)
{
    if (!tracer->count)
        return;
    struct point at = {tracer->sum.x / tracer->count, tracer->sum.y / tracer->count};
    board_line(board, pen, isnan(tracer->previous.y) ? at : tracer->previous, at);
    *tracer = (struct tracer){.previous = at};
}

/* Returns whether there was anything to draw. */
static bool draw_series(const struct plot *plot, const struct lane_frame *lane, enum series series,
                        const struct pen *pen)
{
    struct tracer tracer = {.previous = {NAN, NAN}};
    double per_unit = DOTS_ACROSS * plot->board.area.width / plot->across.range.high, value;
    bool any = false;
    for (size_t i = 0, count = range_points_shown(lane); i < count; i++) {
        const struct curve_point *point = &lane->curve.points[i];
        if (!value_of(plot, point, series, &value))
            continue;
        struct point at = {point->position[plot->axis], height_of(plot, value, series)};
        int column = (int)fmin(at.x * per_unit, 1e9);
        if (column != tracer.column || !isfinite(at.y))
            tracer_flush(&tracer, &plot->board, pen);
        if (!isfinite(at.y)) {
            tracer.previous.y = NAN;
            continue;
        }
        tracer = (struct tracer){
            tracer.previous, {tracer.sum.x + at.x, tracer.sum.y + at.y}, tracer.count + 1, column};
        any = true;
    }
    tracer_flush(&tracer, &plot->board, pen);
    return any;
}

/* The latest floor also runs ahead of the curve, as the line to reach. */
static bool draw_floor(const struct plot *plot, const struct lane_frame *lane)
{
    const struct pen pen = {.ink = INK_FLOOR,
                            .ascii = '=',
                            .fine = true,
                            .dash = screen_ascii(plot->board.screen) ? 0 : 2};
    bool any = draw_series(plot, lane, SERIES_FLOOR, &pen);
    for (size_t i = range_points_shown(lane); any && i-- > 0;) {
        const struct curve_point *point = &lane->curve.points[i];
        double height = height_of(plot, point->metrics[plot->metric].floor, SERIES_FLOOR);
        if (isnan(height))
            continue;
        board_line(&plot->board, &pen, (struct point){point->position[plot->axis], height},
                   (struct point){plot->across.range.high, height});
        break;
    }
    return any;
}

/* Letters name the curves, at places that differ by lane, so that none needs colour. */
static void draw_letters(const struct plot *plot, int index)
{
    const struct screen *screen = plot->board.screen;
    const struct rect *area = &plot->board.area;
    const struct lane_frame *lane = &screen->frame->lanes[index];
    int lanes = screen->frame->lane_count, stride = int_max(area->width / 3, 4 * lanes);
    int next = area->x + (index + 1) * stride / (lanes + 1), x, y;
    double value;
    for (size_t i = 0, count = range_points_shown(lane); i < count; i++) {
        const struct curve_point *point = &lane->curve.points[i];
        double along = point->position[plot->axis];
        if (along * area->width < (next - area->x) * plot->across.range.high ||
            !value_of(plot, point, SERIES_MEASURED, &value) ||
            !board_cell(&plot->board,
                        (struct point){along, height_of(plot, value, SERIES_MEASURED)}, &x, &y))
            continue;
        screen_put(screen, x, y, 'A' + index, INK_LANE + index, ATTRIBUTE_BOLD);
        next += ((x - next) / stride + 1) * stride;
    }
}

static void draw_overflow(const struct plot *plot, int index)
{
    const struct board *board = &plot->board;
    const struct lane_frame *lane = &board->screen->frame->lanes[index];
    double value;
    int since = -1; /* the column of the point before, if that was above the range too */
    for (size_t i = 0, count = range_points_shown(lane); i < count; i++) {
        const struct curve_point *point = &lane->curve.points[i];
        int x, y;
        if (!value_of(plot, point, SERIES_MEASURED, &value))
            continue;
        if (!(value > plot->up.range.high) ||
            !board_cell(board, (struct point){point->position[plot->axis], board->window.top}, &x,
                        &y)) {
            since = -1;
            continue;
        }
        for (int column = since < 0 ? x : since + 1; column <= x; column++)
            screen_put(board->screen, column, y, '^', INK_LANE + index, ATTRIBUTE_BOLD);
        since = x;
    }
}

/* The first row of a column that has this ink, or the row under the plot. */
static int row_of_ink(const struct plot *plot, int x, int ink)
{
    const struct rect *area = &plot->board.area;
    int y = area->y;
    while (y < area->y + area->height && screen_cell(plot->board.screen, x, y)->foreground != ink)
        y++;
    return y;
}

/* Stipples the excess of a lone curve over its floor, which is dashed. */
static void shade_excess(const struct plot *plot)
{
    const struct rect *area = &plot->board.area;
    int floor = area->y + area->height;
    for (int x = area->x + area->width - 1; x >= area->x; x--) {
        int found = row_of_ink(plot, x, INK_FLOOR);
        floor = found < area->y + area->height ? found : floor;
        for (int y = row_of_ink(plot, x, INK_LANE); y < floor; y++) {
            struct cell *cell = screen_cell(plot->board.screen, x, y);
            if (cell->glyph == ' ')
                *cell = (struct cell){U'⢕', INK_RAMP, INK_BACKGROUND, ATTRIBUTE_DIM};
        }
    }
}

static void draw_marks(const struct plot *plot, bool symbols)
{
    const struct board *board = &plot->board;
    const struct frame *frame = board->screen->frame;
    for (const struct mark *mark = frame->marks; mark < frame->marks + frame->mark_count; mark++) {
        int x, y;
        if (!board_cell(board, (struct point){mark->position[plot->axis], board->window.top}, &x,
                        &y))
            continue;
        if (symbols)
            screen_put(board->screen, x, y, (uint32_t)mark->symbol, INK_ACCENT, ATTRIBUTE_BOLD);
        for (int row = 0; !symbols && row < board->area.height; row++)
            screen_put(board->screen, x, y + row, U'┊', INK_BORDER, 0);
    }
}

struct drawn {
    bool floor, exact, measured;
};

/* Curves that coincide take turns in their cells: each is drawn whole, and then again in dashes. */
static struct drawn draw_curves(const struct plot *plot)
{
    const struct screen *screen = plot->board.screen;
    const struct frame *frame = screen->frame;
    bool alone = frame->lane_count == 1;
    struct drawn drawn = {0};
    struct pen theory = {.ink = INK_THEORY, .ascii = '.', .fine = true};
    for (int i = 0; i < frame->lane_count; i++)
        drawn.floor |= draw_floor(plot, &frame->lanes[i]);
    for (int i = 0; i < frame->lane_count; i++)
        drawn.exact |= draw_series(plot, &frame->lanes[i], SERIES_EXACT, &theory);
    for (int i = 0; i < frame->lane_count; i++) {
        struct pen pen = plot_pen(screen, i);
        pen.heavy = alone;
        drawn.measured |= draw_series(plot, &frame->lanes[i], SERIES_MEASURED, &pen);
    }
    for (int i = 0; !alone && i < frame->lane_count; i++) {
        struct pen pen = plot_pen(screen, i);
        pen.dash = screen_ascii(screen) ? DOTS_ACROSS : 2 * DOTS_ACROSS;
        pen.turn = i;
        pen.turns = frame->lane_count;
        draw_series(plot, &frame->lanes[i], SERIES_MEASURED, &pen);
    }
    if (alone && screen->ui->glyphs == GLYPHS_BRAILLE && screen->ui->colour)
        shade_excess(plot);

    theory.dash = 2 * DOTS_ACROSS;
    if (drawn.exact && alone && screen->ui->glyphs == GLYPHS_BRAILLE && plot->board.area.height > 3)
        draw_series(plot, &frame->lanes[0], SERIES_EXACT, &theory);
    return drawn;
}

static void draw_signs(const struct plot *plot)
{
    const struct frame *frame = plot->board.screen->frame;
    for (int i = 0; i < frame->lane_count; i++)
        draw_overflow(plot, i);
    for (int i = 0;
         frame->lane_count > 1 && !screen_ascii(plot->board.screen) && i < frame->lane_count; i++)
        draw_letters(plot, i);
    draw_marks(plot, true);
    for (int i = 0; i < frame->lane_count; i++) {
        struct point at = {frame->lanes[i].diverged_position[plot->axis], plot->board.window.top};
        if (frame->lanes[i].report.diverged_at)
            board_glyph(&plot->board, at, 'X', INK_DANGER);
    }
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

void plot_draw(const struct screen *screen, struct rect box)
{
    static const char *const axes[] = {"step", "time", "grads"};
    if (rect_empty(box))
        return;
    const struct display *display = screen_display(screen);
    const struct metric_info *info = &metric_infos[display->metric];
    bool shares = display->metric == METRIC_OUTSIDE || display->metric == METRIC_ACCEPTANCE;
    struct plot plot = {
        .across = {range_of_run(screen->frame, display->axis),
                   display->axis == AXIS_TIME ? SCALE_LINEAR : SCALE_WHOLE},
        .up = {range_of_metric(screen->frame, display->metric), info->logarithmic ? SCALE_LOG
                                                                : shares          ? SCALE_PERCENT
                                                                                  : SCALE_LINEAR},
        .metric = display->metric,
        .axis = display->axis};
    /* A scene's length is known, so its axis need not grow. */
    double length = (double)screen_lane(screen)->settings->steps;
    if (screen->ui->scene_count && plot.axis == AXIS_STEPS &&
        (double)screen->frame->step <= length && length > 0)
        plot.across.range.high = length;
    screen_box(screen, box, INK_BORDER);
    struct rect inside = rect_inset(box, 1, 1),
                border = {inside.x, box.y + box.height - 1, inside.width, 1};
    plot.board = axes_chart(screen, inside, &plot.across, &plot.up);
    rect_cut_left(&border, screen_format(screen, border, ACCENT "%s", axes[display->axis]));
    axes_label_across(&plot.board, &plot.across, border, border.y);

    draw_marks(&plot, false);
    struct drawn drawn = draw_curves(&plot);
    draw_signs(&plot);
    draw_title(&plot, box, drawn);
    if (!drawn.measured)
        explain_emptiness(&plot);
}
