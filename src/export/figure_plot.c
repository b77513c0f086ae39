#include "export/figure_plot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "export/figure_words.h"

enum trace { TRACE_VALUE, TRACE_FLOOR, TRACE_THEORY };

static const struct range nothing = {INFINITY, -INFINITY};

/* For the caller to free. A failed estimate stays in as a NaN, which is a gap. */
static struct point *trace_of(const struct lane_frame *lane, enum trace trace, size_t *count)
{
    const struct display *display = &lane->settings->display;
    const unsigned needs = metric_infos[display->metric].needs;
    size_t shown = range_points_shown(lane);
    struct point *points = alloc_zeroed(shown, sizeof *points);
    *count = 0;
    for (size_t i = 0; i < shown; i++) {
        const struct curve_point *point = &lane->curve.points[i];
        const struct metric_value *metric = &point->metrics[display->metric];
        const double values[] = {metric->value, metric->floor, metric->theory};
        if ((point->measured & needs) == needs)
            points[(*count)++] = (struct point){point->position[display->axis], values[trace]};
    }
    return points;
}

static bool any_lane_has(const struct frame *frame, enum trace trace)
{
    bool any = false;
    for (int lane = 0; lane < frame->lane_count; lane++) {
        size_t count;
        struct point *points = trace_of(&frame->lanes[lane], trace, &count);
        for (size_t i = 0; i < count; i++)
            any |= isfinite(points[i].y) != 0;
        free(points);
    }
    return any;
}

void plots_draw_legend(struct page *page, struct box box, const struct frame *frame)
{
    struct legend_entry entries[MAX_LANES + 2];
    struct words names[MAX_LANES];
    size_t count = 0;
    for (int lane = 0; frame->lane_count > 1 && lane < frame->lane_count; lane++) {
        names[lane] = words_for_lane(frame, lane);
        entries[count++] = (struct legend_entry){names[lane].text, pen_of_series(lane), false};
    }
    if (any_lane_has(frame, TRACE_THEORY))
        entries[count++] = (struct legend_entry){"exact", pen_of_theory, false};
    if (any_lane_has(frame, TRACE_FLOOR))
        entries[count++] = (struct legend_entry){"sampling floor", pen_of_floor, false};
    legend_draw(page, box, entries, count);
}

/* A finished run ends with its last curve. One still going keeps room for what is to come. */
static struct axis clock_axis(const struct frame *frame, uint64_t last_step)
{
    static const char *const labels[] = {"step", "time", "gradient evaluations per particle"};
    enum plot_axis clock = frame->lanes[0].settings->display.axis;
    struct axis axis = {{0, 0}, clock == AXIS_TIME ? SCALE_LINEAR : SCALE_WHOLE, labels[clock]};
    if (frame->step < last_step) {
        axis.range =
            clock == AXIS_STEPS ? (struct range){0, (double)last_step} : range_of_run(frame, clock);
        return axis;
    }
    for (const struct lane_frame *lane = frame->lanes; lane < frame->lanes + frame->lane_count;
         lane++) {
        if (lane->report.diverged_at)
            axis_include(&axis, 1.05 * lane->diverged_position[clock]);
        else if (lane->curve.count)
            axis_include(&axis, lane->curve.points[lane->curve.count - 1].position[clock]);
    }
    axis.range.high = axis.range.high > 0 ? axis.range.high : 1;
    return axis;
}

/* The one whose curve reaches furthest to the right. */
static int longest_lane(const struct frame *frame)
{
    int longest = 0;
    double furthest = 0;
    for (int i = 0; i < frame->lane_count; i++) {
        const struct lane_frame *lane = &frame->lanes[i];
        size_t shown = range_points_shown(lane);
        double end =
            shown ? lane->curve.points[shown - 1].position[lane->settings->display.axis] : 0;
        longest = end > furthest ? i : longest;
        furthest = fmax(furthest, end);
    }
    return longest;
}

static void draw_trace(const struct graph *graph, const struct frame *frame, int lane,
                       enum trace trace)
{
    size_t count;
    struct point *points = trace_of(&frame->lanes[lane], trace, &count);
    if (trace == TRACE_FLOOR && lane == longest_lane(frame))
        graph_floor(graph, points, count);
    else
        graph_line(graph, points, count,
                   trace == TRACE_VALUE   ? pen_of_series(lane)
                   : trace == TRACE_FLOOR ? pen_of_floor
                                          : pen_of_theory);
    free(points);
}

static void draw_latest(const struct graph *graph, const struct frame *frame, int lane)
{
    size_t count;
    struct point *points = trace_of(&frame->lanes[lane], TRACE_VALUE, &count);
    double latest = count ? points[count - 1].y : NAN;
    if (latest >= graph->y.range.low && latest <= graph->y.range.high)
        page_dot(graph->page, graph_place(graph, points[count - 1]), INK_LANE + lane, 3.4);
    free(points);
}

/* A cross on the top edge. */
static void draw_divergence(const struct graph *graph, double position, int lane)
{
    const double arm = 2.4, y = graph->box.top;
    double x = graph_place(graph, (struct point){position, graph->y.range.high}).x;
    struct pen pen = {.ink = INK_LANE + lane, .width = 1.3};
    page_line(graph->page, (struct point){x - arm, y - arm}, (struct point){x + arm, y + arm}, pen);
    page_line(graph->page, (struct point){x - arm, y + arm}, (struct point){x + arm, y - arm}, pen);
}

static struct words mark_words(const struct frame *frame, const struct mark *mark)
{
    struct words words = words_format("%s", mark->text);
    if (frame->lane_count > 1 && mark->lane != ALL_LANES)
        words = words_format("%c: %s", 'A' + mark->lane, words.text);
    return words;
}

/* Each change is a line, and is spelled out along it unless its neighbour is too close. */
static void draw_marks(const struct graph *graph, const struct frame *frame)
{
    enum plot_axis clock = frame->lanes[0].settings->display.axis;
    struct lettering style = {SIZE_SMALL - 1, INK_MUTED, ALIGN_RIGHT, .turned = true,
                              .room = graph->box.height - 8};
    double free_from = graph->box.left;
    for (const struct mark *mark = frame->marks; mark < frame->marks + frame->mark_count; mark++) {
        if (!(mark->position[clock] > 0 && mark->position[clock] <= graph->x.range.high))
            continue;
        double x = graph_place(graph, (struct point){mark->position[clock], graph->y.range.high}).x;
        page_line(graph->page, (struct point){x, graph->box.top},
                  (struct point){x, box_bottom(graph->box)},
                  (struct pen){.ink = INK_MUTED, .width = 0.4, .dash = DASH_SHORT});
        if (x - style.size - 2 < free_from)
            continue;
        lettering_draw(graph->page, (struct point){x - 2.5, graph->box.top + 4}, style,
                       mark_words(frame, mark).text);
        free_from = x;
    }
}

static struct words why_no_values(const struct lane_frame *lane)
{
    const char *idle = metric_idle_reason(lane->settings->display.metric, lane->settings);
    if (lane->report.w2_problem && !idle)
        return words_format("the target %s", lane->report.w2_problem);
    return words_format("%s", idle ? idle : "no value so far");
}

void plots_draw_metric(struct page *page, struct box box, const struct frame *frame,
                       uint64_t last_step)
{
    const struct display *display = &frame->lanes[0].settings->display;
    const struct metric_info *info = &metric_infos[display->metric];
    struct graph graph = {page,
                          box,
                          clock_axis(frame, last_step),
                          {range_of_metric(frame, display->metric),
                           info->logarithmic ? SCALE_LOGARITHMIC : SCALE_LINEAR, info->label}};
    page_clip(page, box);
    if (any_lane_has(frame, TRACE_VALUE))
        graph_draw_grid(&graph);
    else
        graph_notice(&graph, why_no_values(&frame->lanes[0]).text);
    for (int lane = 0; lane < frame->lane_count; lane++)
        draw_trace(&graph, frame, lane, TRACE_FLOOR);
    draw_marks(&graph, frame);
    for (int lane = 0; lane < frame->lane_count; lane++)
        draw_trace(&graph, frame, lane, TRACE_VALUE);
    for (int lane = 0; lane < frame->lane_count; lane++)
        draw_trace(&graph, frame, lane, TRACE_THEORY);
    cairo_restore(page->cairo);
    graph_draw_frame(&graph);
    for (int lane = 0; lane < frame->lane_count; lane++) {
        draw_latest(&graph, frame, lane);
        if (frame->lanes[lane].report.diverged_at)
            draw_divergence(&graph, frame->lanes[lane].diverged_position[display->axis], lane);
    }
}

/* Series that belong to lanes, any of which may be empty, against a level to compare them with. */
struct lane_series {
    size_t counts[MAX_LANES];
    struct point points[MAX_LANES][TARGET_MAX_DIM];
    double level, line_width;
    struct range furthest; /* that the vertical axis follows them */
};
_Static_assert((int)TRAIL_POINTS <= (int)TARGET_MAX_DIM, "a trace must fit");

static void add_point(struct lane_series *series, int lane, double x, double y)
{
    series->points[lane][series->counts[lane]++] = (struct point){x, y};
}

/* Widens the axes to hold the series. */
static void draw_lane_series(struct graph graph, const struct lane_series *series)
{
    for (int lane = 0; lane < MAX_LANES; lane++)
        for (size_t i = 0; i < series->counts[lane]; i++) {
            axis_include(&graph.x, series->points[lane][i].x);
            axis_include(&graph.y, series->points[lane][i].y);
        }
    graph.y.range.low = fmax(graph.y.range.low, series->furthest.low);
    graph.y.range.high = fmin(graph.y.range.high, series->furthest.high);
    axis_pad(&graph.x, 0.01);
    axis_pad(&graph.y, 0.06);
    page_clip(graph.page, graph.box);
    graph_draw_grid(&graph);
    graph_level(&graph, series->level, pen_of_floor);
    for (int lane = 0; lane < MAX_LANES; lane++) {
        struct pen pen = pen_of_series(lane);
        pen.width = series->line_width;
        graph_line(&graph, series->points[lane], series->counts[lane], pen);
    }
    cairo_restore(graph.page->cairo);
    graph_draw_frame(&graph);
}

void plots_draw_ratios(struct page *page, struct box box, const struct frame *frame)
{
    struct lane_series series = {.level = 1, .line_width = 1.2, .furthest = {1e-4, 1e4}};
    for (int lane = 0; lane < frame->lane_count; lane++) {
        const struct report *report = &frame->lanes[lane].report;
        for (int i = 0; report->variance_ratio && i < report->dim; i++)
            add_point(&series, lane, i + 1, report->variance_ratio[i]);
    }
    struct graph graph = {page,
                          box,
                          {nothing, SCALE_WHOLE, "coordinate"},
                          {{0.5, 2}, SCALE_LOGARITHMIC, "variance / target's"}};
    draw_lane_series(graph, &series);
}

void plots_draw_trace(struct page *page, struct box box, const struct frame *frame)
{
    struct lane_series series = {
        .level = NAN, .line_width = 0.7, .furthest = {-INFINITY, INFINITY}};
    for (int lane = 0; lane < frame->lane_count; lane++) {
        const struct trail *trail = frame->lanes[lane].trail;
        for (size_t i = 0; trail && i < trail->count; i++)
            add_point(&series, lane,
                      (double)frame->lanes[lane].raster.step - (double)(trail->count - 1 - i),
                      trail->points[i].x);
    }
    struct words name = words_for_coordinate(frame->lanes[0].settings->display.coordinates[0]);
    struct words label = words_format("%s of one chain", name.text);
    struct graph graph = {
        page, box, {nothing, SCALE_WHOLE, "step"}, {nothing, SCALE_LINEAR, label.text}};
    draw_lane_series(graph, &series);
}

void plots_draw_autocorrelation(struct page *page, struct box box, const struct frame *frame)
{
    struct lane_series series = {.level = 0, .line_width = 1.2, .furthest = {-1, 1}};
    for (int lane = 0; lane < frame->lane_count; lane++) {
        const struct trail *trail = frame->lanes[lane].trail;
        for (int lag = 0; trail && lag < trail->lag_count; lag++)
            add_point(&series, lane, lag, trail->autocorrelation[lag]);
    }
    struct graph graph = {page,
                          box,
                          {{0, TRAIL_LAGS - 1}, SCALE_WHOLE, "lag"},
                          {{0, 1}, SCALE_LINEAR, "autocorrelation"}};
    draw_lane_series(graph, &series);
}
