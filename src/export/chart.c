#include "export/chart.h"

#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "base/file.h"
#include "export/graph.h"

enum { WIDTH = 360, HEIGHT = 260, MARGIN = 10, MOST_NAMED = 16, MOST_MARKED = 60 };

bool chart_check_path(const char *path, ds_error *error)
{
    enum format format;
    return format_of_path(path, FORMAT_PDF, &format, error);
}

static struct axis empty_axis(const char *label, bool logarithmic)
{
    return (struct axis){
        {INFINITY, -INFINITY}, logarithmic ? SCALE_LOGARITHMIC : SCALE_LINEAR, label ? label : ""};
}

/* False if there is no point to show. */
static bool fit_axes(struct graph *graph, const struct chart *chart)
{
    graph->x = empty_axis(chart->x_label, chart->log_x);
    graph->y = empty_axis(chart->y_label, chart->log_y);
    for (size_t s = 0; s < chart->series_count; s++) {
        const struct series *series = &chart->series[s];
        for (size_t i = 0; i < series->count; i++) {
            axis_include(&graph->x, series->x[i]);
            axis_include(&graph->y, series->y[i]);
            axis_include(&graph->y, series->low ? series->low[i] : NAN);
            axis_include(&graph->y, series->high ? series->high[i] : NAN);
        }
    }
    bool any = graph->y.range.low <= graph->y.range.high;
    axis_include(&graph->y, chart->floor);
    axis_pad(&graph->x, 0.04);
    axis_pad(&graph->y, 0.08);
    return any;
}

static struct point *pair_up(const struct series *series, const double y[])
{
    struct point *points = alloc_zeroed(series->count, sizeof *points);
    for (size_t i = 0; i < series->count; i++)
        points[i] = (struct point){series->x[i], y[i]};
    return points;
}

/* Exact values are dotted, in the colour of what they predict. */
static struct pen pen_for(const struct chart *chart, const struct series *series)
{
    if (!series->exact_of)
        return pen_of_series((size_t)(series - chart->series));
    struct pen pen = pen_of_theory;
    pen.ink = pen_of_series((size_t)(series->exact_of - chart->series)).ink;
    return pen;
}

static void draw_band(const struct graph *graph, const struct series *series, struct pen pen)
{
    if (!series->low || !series->high)
        return;
    struct point *low = pair_up(series, series->low), *high = pair_up(series, series->high);
    graph_band(graph, low, high, series->count, pen.ink);
    free(low);
    free(high);
}

static void draw_series(const struct graph *graph, const struct series *series, struct pen pen)
{
    struct point *points = pair_up(series, series->y);
    graph_line(graph, points, series->count, pen);
    bool marked = series->count <= MOST_MARKED && !series->exact_of;
    for (size_t i = 0; marked && i < series->count; i++)
        if (axis_can_show(graph->x, points[i].x) && axis_can_show(graph->y, points[i].y))
            page_dot(graph->page, graph_place(graph, points[i]), pen.ink, 3.2);
    free(points);
}

static double draw_legend(struct page *page, struct box box, const struct chart *chart)
{
    struct legend_entry entries[MOST_NAMED + 3];
    size_t count = 0, unnamed = 0;
    bool exact = false;
    for (size_t s = 0; s < chart->series_count; s++) {
        const char *label = chart->series[s].label;
        if (chart->series[s].exact_of)
            exact = true;
        else if (count == MOST_NAMED)
            unnamed++;
        else if (label && *label)
            entries[count++] = (struct legend_entry){.label = label, .pen = pen_of_series(s)};
    }
    char more[64];
    snprintf(more, sizeof more, "and %zu more, in the same styles", unnamed);
    if (unnamed)
        entries[count++] = (struct legend_entry){.label = more};
    if (exact)
        entries[count++] = (struct legend_entry){.label = "exact law", .pen = pen_of_theory};
    if (isfinite(chart->floor))
        entries[count++] = (struct legend_entry){.label = "sampling floor", .pen = pen_of_floor};
    return legend_draw(page, box, entries, count);
}

static void draw_chart(struct page *page, const struct chart *chart)
{
    struct box box = {MARGIN + GRAPH_LEFT, MARGIN, WIDTH - 2 * MARGIN - GRAPH_LEFT, 0};
    if (chart->title && *chart->title) {
        struct lettering style = {SIZE_TITLE, INK_TEXT, .bold = true, .room = box.width};
        lettering_draw(page, (struct point){box.left, MARGIN + 9}, style, chart->title);
        box.top += 15;
    }
    box.top += draw_legend(page, box, chart) + 3;
    box.height = fmax(HEIGHT - MARGIN / 2.0 - GRAPH_BELOW - box.top, 10);

    struct graph graph = {.page = page, .box = box};
    bool any = fit_axes(&graph, chart);
    if (!any)
        graph_notice(&graph, "no run gave a value to draw");
    page_clip(page, box);
    if (any)
        graph_draw_grid(&graph);
    struct point floor[] = {{graph.x.range.low, chart->floor}, {graph.x.range.high, chart->floor}};
    graph_floor(&graph, floor, COUNT_OF(floor));
    for (size_t s = 0; s < chart->series_count; s++)
        draw_band(&graph, &chart->series[s], pen_of_series(s));
    for (size_t s = 0; s < chart->series_count; s++)
        draw_series(&graph, &chart->series[s], pen_for(chart, &chart->series[s]));
    cairo_restore(page->cairo);
    graph_draw_frame(&graph);
}

bool chart_save(const struct chart *chart, const struct theme *theme, const char *path,
                ds_error *error)
{
    enum format format;
    struct output output;
    if (!format_of_path(path, FORMAT_PDF, &format, error) || !output_open(&output, path, error))
        return false;
    struct page *page = page_new(format, WIDTH, HEIGHT, theme, error);
    if (page)
        draw_chart(page, chart);
    bool saved = page && page_write(page, output.stream, error) && output_commit(&output, error);
    output_abandon(&output);
    page_free(page);
    return saved;
}
