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
                        .ascii = screen->frame->lane_count > 1 ? (char)('a' + lane) : '*',
                        .heavy = screen->frame->lane_count == 1};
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
static void draw_signs(const struct plot *plot, int index)
{
    const struct board *board = &plot->board;
    const struct frame *frame = board->screen->frame;
    const struct lane_frame *lane = &frame->lanes[index];
    int ink = INK_LANE + index, stride = int_max(board->area.width / 3, 4 * frame->lane_count);
    int next = board->area.x + (index + 1) * stride / (frame->lane_count + 1), x, y;
    bool lettered = frame->lane_count > 1 && !screen_ascii(board->screen);
    double value;
    for (size_t i = 0, count = range_points_shown(lane); i < count; i++) {
        const struct curve_point *point = &lane->curve.points[i];
        if (!value_of(plot, point, SERIES_MEASURED, &value) ||
            (!lettered && !(value > plot->up.range.high)))
            continue;
        struct point at = {point->position[plot->axis], height_of(plot, value, SERIES_MEASURED)};
        if (!board_cell(board, at, &x, &y))
            continue;
        if (lettered && x >= next) {
            screen_put(board->screen, x, y, 'A' + index, ink, ATTRIBUTE_BOLD);
            next += ((x - next) / stride + 1) * stride;
        } else if (value > plot->up.range.high &&
                   screen_cell(board->screen, x, y)->glyph != (uint32_t)('A' + index)) {
            screen_put(board->screen, x, y, '^', ink, ATTRIBUTE_BOLD);
        }
    }
}

/* Stipples the excess of a lone curve over its floor: the cells between them that are empty. */
static void shade_excess(const struct plot *plot, int ink)
{
    const struct screen *screen = plot->board.screen;
    const struct rect *area = &plot->board.area;
    for (int x = area->x; x < area->x + area->width; x++) {
        int y = area->y + area->height, top = area->y;
        while (top < y && screen_cell(screen, x, top)->foreground != ink)
            top++;
        for (int row = top; row < y; row++) {
            struct cell *cell = screen_cell(screen, x, row);
            if (cell->foreground == INK_FLOOR)
                break;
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

static void draw_curves(const struct plot *plot, struct phrases *legend)
{
    const struct screen *screen = plot->board.screen;
    const struct frame *frame = screen->frame;
    bool ascii = screen_ascii(screen), floor = false, exact = false, measured = false, lost = false;
    struct pen theory = {.ink = INK_THEORY, .ascii = '.', .fine = true};
    draw_marks(plot, false);
    for (int i = 0; i < frame->lane_count; i++)
        floor |= draw_floor(plot, &frame->lanes[i]);
    for (int i = 0; i < frame->lane_count; i++)
        exact |= draw_series(plot, &frame->lanes[i], SERIES_EXACT, &theory);
    for (int turn = 1; turn <= frame->lane_count; turn++) {
        int i = (screen->lane + turn) % frame->lane_count; /* the chosen lane ends on top */
        struct pen pen = plot_pen(screen, i);
        measured |= draw_series(plot, &frame->lanes[i], SERIES_MEASURED, &pen);
    }
    if (frame->lane_count == 1 && screen->ui->glyphs == GLYPHS_BRAILLE && screen->ui->colour)
        shade_excess(plot, INK_LANE);
    /* Where theory and measurement agree, they take turns in the same cells. */
    theory.dash = 2 * DOTS_ACROSS;
    if (exact && frame->lane_count == 1 && !ascii)
        draw_series(plot, &frame->lanes[0], SERIES_EXACT, &theory);
    for (int i = 0; i < frame->lane_count; i++)
        draw_signs(plot, i);
    draw_marks(plot, true);
    for (int i = 0; i < frame->lane_count; i++) {
        const struct lane_frame *lane = &frame->lanes[i];
        struct point at = {lane->diverged_position[plot->axis], plot->board.window.top};
        if (lane->report.diverged_at)
            board_glyph(&plot->board, at, 'X', INK_DANGER);
        lost |= lane->report.diverged_at > 0;
    }

    const char *dots = screen->ui->glyphs == GLYPHS_BRAILLE ? "⠒" : "•";
    if (floor)
        phrases_add(legend, 3, FLOOR "%s" MUTED " floor", ascii ? "=" : dots);
    if (exact)
        phrases_add(legend, 2, THEORY "%s" MUTED " exact", ascii ? "." : dots);
    if (lost)
        phrases_add(legend, 1, DANGER "X" MUTED " diverged");
    const struct lane_frame *lane = screen_lane(screen);
    const char *problem = metric_idle_reason(plot->metric, lane->settings);
    problem = problem ? problem : lane->report.w2_problem;
    if (!measured && problem)
        screen_wrap(screen, rect_inset(plot->board.area, 1, (plot->board.area.height - 2) / 2), 0,
                    problem);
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
    screen_box(screen, box, INK_BORDER);
    struct rect inside = rect_inset(box, 1, 1),
                border = {inside.x, box.y + box.height - 1, inside.width, 1};
    plot.board = axes_chart(screen, inside, &plot.across, &plot.up);
    rect_cut_left(&border, screen_format(screen, border, ACCENT "%s", axes[display->axis]));
    axes_label_across(&plot.board, &plot.across, border, border.y);

    struct phrases title, legend;
    title.count = legend.count = 0;
    draw_curves(&plot, &legend);
    phrases_add(&title, 2, ACCENT "%s", info->label);
    if (box.width >= 76)
        phrases_add(&title, 1, MUTED "%sby %s", info->logarithmic ? "log axis, " : "",
                    display->axis == AXIS_GRADIENTS ? "gradient evaluations" : axes[display->axis]);
    phrases_title(screen, box, box.y, &title, &legend);
}

void history_draw(const struct screen *screen, struct rect box)
{
    if (rect_empty(box))
        return;
    const struct frame *frame = screen->frame;
    const char *notes = screen_lane(screen)->settings->notes;
    bool introduces = !frame->mark_count && *notes;
    struct rect inside = rect_inset(
        phrases_box(screen, box, introduces ? "what to look for" : "history", NULL), 1, 0);
    if (!frame->mark_count) {
        screen_wrap(screen, inside, 0, introduces ? notes : MUTED "no changes yet");
        return;
    }
    const struct mark *end = frame->marks + frame->mark_count;
    int digits = snprintf(NULL, 0, "%.0f", end[-1].position[AXIS_STEPS]);
    for (const struct mark *mark = end - int_min((int)frame->mark_count, inside.height); mark < end;
         mark++) {
        struct rect row = rect_cut_top(&inside, 1);
        rect_cut_left(&row, screen_format(screen, row, ACCENT "%c " MUTED "%s%*.0f%s", mark->symbol,
                                          row.width > 40 ? " step " : "", digits,
                                          mark->position[AXIS_STEPS], row.width > 40 ? "  " : " "));
        screen_format(screen, row, "%s%s", mark + 1 == end ? STRONG : PLAIN, mark->text);
    }
}
