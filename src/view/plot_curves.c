/* The lanes' curves within the plot. */
#include <math.h>

#include "view/panes.h"
#include "view/plot.h"

enum series { SERIES_FLOOR, SERIES_EXACT, SERIES_MEASURED };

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

static void fill_under(const struct board *board, struct point from, struct point to)
{
    struct point a = board_place(board, from), b = board_place(board, to);
    int first = (int)fmin(a.x / DOTS_ACROSS, board->area.width - 1);
    int last = (int)fmin(b.x / DOTS_ACROSS, board->area.width - 1);
    for (int column = first + (first < last); column <= last; column++) {
        double along = column < last ? ((column + 0.5) * DOTS_ACROSS - a.x) / (b.x - a.x) : 1;
        double down = (a.y + along * (b.y - a.y)) / DOTS_DOWN;
        board_bar(board, column, fmax(board->area.height - down, 0.125), INK_RAMP);
    }
}

/* Points within one column of dots are averaged, which keeps a noisy curve a line. */
struct tracer {
    bool filled; /* bars in eighths of a cell, which are four times as fine as half blocks */
    struct point previous, sum;
    int count, column;
};

static void tracer_flush(struct tracer *tracer, const struct board *board, const struct pen *pen)
{
    if (!tracer->count)
        return;
    struct point at = {tracer->sum.x / tracer->count, tracer->sum.y / tracer->count};
    struct point from = isnan(tracer->previous.y) ? at : tracer->previous;
    if (tracer->filled)
        fill_under(board, from, at);
    else
        board_line(board, pen, from, at);
    *tracer = (struct tracer){.filled = tracer->filled, .previous = at};
}

/* Returns whether there was anything to draw. */
static bool draw_series(const struct plot *plot, const struct lane_frame *lane, enum series series,
                        const struct pen *pen)
{
    struct tracer tracer = {.filled = plot->filled && series == SERIES_MEASURED,
                            .previous = {NAN, NAN}};
    double per_unit =
               (tracer.filled ? 1 : DOTS_ACROSS) * plot->board.area.width / plot->across.range.high,
           value;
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
        tracer.sum = (struct point){tracer.sum.x + at.x, tracer.sum.y + at.y};
        tracer.count++;
        tracer.column = column;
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
                            .cuts = true,
                            .yields = plot->filled,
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
            board_sign(board->screen, column, y, '^', INK_LANE + index, ATTRIBUTE_BOLD);
        since = x;
    }
}

/* Curves that coincide take turns in their cells: each is drawn whole, and then again in dashes. */
static struct drawn draw_curves(const struct plot *plot)
{
    const struct screen *screen = plot->board.screen;
    const struct frame *frame = screen->frame;
    bool alone = frame->lane_count == 1;
    struct drawn drawn = {0};
    struct pen theory = {.ink = INK_THEORY, .ascii = '.', .fine = true, .yields = plot->filled};
    if (plot->filled)
        drawn.measured = draw_series(plot, frame->lanes, SERIES_MEASURED, NULL);
    for (int i = 0; i < frame->lane_count; i++)
        drawn.floor |= draw_floor(plot, &frame->lanes[i]);
    for (int i = 0; i < frame->lane_count; i++)
        drawn.exact |= draw_series(plot, &frame->lanes[i], SERIES_EXACT, &theory);
    for (int i = 0; !plot->filled && i < frame->lane_count; i++) {
        struct pen pen = plot_pen(screen, i);
        pen.heavy = alone && plot->board.area.height > 5;
        drawn.measured |= draw_series(plot, &frame->lanes[i], SERIES_MEASURED, &pen);
    }
    for (int i = 0; !alone && i < frame->lane_count; i++) {
        struct pen pen = plot_pen(screen, i);
        pen.dash = screen_ascii(screen) ? DOTS_ACROSS : 2 * DOTS_ACROSS;
        pen.turn = i;
        pen.turns = frame->lane_count;
        draw_series(plot, &frame->lanes[i], SERIES_MEASURED, &pen);
    }
    theory.dash = 2 * DOTS_ACROSS;
    if (drawn.exact && alone && screen->ui->glyphs == GLYPHS_BRAILLE && plot->board.area.height > 3)
        draw_series(plot, &frame->lanes[0], SERIES_EXACT, &theory);
    return drawn;
}

struct drawn plot_draw_curves(const struct plot *plot)
{
    const struct screen *screen = plot->board.screen;
    int lanes = screen->frame->lane_count;
    struct drawn drawn = draw_curves(plot);
    for (int i = 0; i < lanes; i++)
        draw_overflow(plot, i);
    for (int i = 0; lanes > 1 && !screen_ascii(screen) && i < lanes; i++)
        draw_letters(plot, i);
    return drawn;
}
