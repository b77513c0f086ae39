#include "export/graph.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

enum { TICK_LENGTH = 3, FARTHEST = 20000 };

const struct pen pen_of_floor = {.ink = INK_FLOOR, .width = 0.7};
const struct pen pen_of_theory = {.ink = INK_THEORY, .width = 0.9, .dash = DASH_DOTTED};
static const struct pen pen_of_frame = {.ink = INK_MUTED, .width = 0.5};

struct pen pen_of_series(size_t index)
{
    /* Each of sixteen series gets its own pairing. */
    return (struct pen){.ink = INK_LANE + index % MAX_LANES,
                        .width = 1.2,
                        .dash = (enum dash)((index + index / MAX_LANES) % DASH_DOTTED)};
}

bool axis_can_show(struct axis axis, double value)
{
    return isfinite(value) && (axis.scale != SCALE_LOGARITHMIC || value > 0);
}

void axis_include(struct axis *axis, double value)
{
    if (axis_can_show(*axis, value))
        axis->range = (struct range){fmin(axis->range.low, value), fmax(axis->range.high, value)};
}

void axis_pad(struct axis *axis, double share)
{
    const double largest = 1e300;
    bool empty = axis->range.low > axis->range.high;
    double low = empty ? 1 : axis->range.low, high = empty ? 1 : axis->range.high;
    if (axis->scale == SCALE_LOGARITHMIC) {
        double factor = high > low ? exp(share * (log(high) - log(low))) : 2;
        axis->range = (struct range){fmax(low / factor, 1 / largest), fmin(high * factor, largest)};
    } else {
        double margin = high > low ? share * high - share * low : low == 0 ? 1 : fabs(low) / 2;
        axis->range = (struct range){fmax(low - margin, -largest), fmin(high + margin, largest)};
    }
}

static double share_along(struct axis axis, double value)
{
    struct range range = axis.range;
    if (axis.scale == SCALE_LOGARITHMIC)
        return (log(fmax(value, 0)) - log(range.low)) / (log(range.high) - log(range.low));
    return (value - range.low) / (range.high - range.low);
}

static struct point place_within(const struct graph *graph, struct point value, double reach)
{
    double x = graph->box.left + graph->box.width * share_along(graph->x, value.x);
    double y = box_bottom(graph->box) - graph->box.height * share_along(graph->y, value.y);
    return (struct point){fmin(fmax(x, -reach), reach), fmin(fmax(y, -reach), reach)};
}

struct point graph_place(const struct graph *graph, struct point value)
{
    return place_within(graph, value, FARTHEST);
}

/* A true minus sign, and 10 with a superscript for "1e-5". */
static void typeset_number(char typeset[4 * NUMBER_TEXT], const char *plain)
{
    static const char *const raised[] = {"\u2070", "\u00b9", "\u00b2", "\u00b3", "\u2074",
                                         "\u2075", "\u2076", "\u2077", "\u2078", "\u2079"};
    bool exponent = strncmp(plain, "1e", 2) == 0;
    char *end = stpcpy(typeset, exponent ? "10" : "");
    for (const char *at = plain + (exponent ? 2 : 0); *at; at++) {
        if (*at == 'e') {
            exponent = true;
            end = stpcpy(end, "\u00d710");
        } else if (*at == '-') {
            end = stpcpy(end, exponent ? "\u207b" : "\u2212");
        } else {
            bool digit = *at >= '0' && *at <= '9';
            end = stpcpy(end, exponent && digit ? raised[*at - '0'] : (char[]){*at, '\0'});
        }
    }
}

static struct ticks ticks_of(struct axis axis, double room)
{
    int most = (int)fmin(fmax(room, 3), MAX_TICKS);
    if (axis.scale == SCALE_LOGARITHMIC)
        return ticks_logarithmic(axis.range, most);
    return (axis.scale == SCALE_WHOLE ? ticks_whole : ticks_linear)(axis.range, most);
}

static struct ticks ticks_across(const struct graph *graph)
{
    struct ticks ticks = ticks_of(graph->x, graph->box.width / 22);
    size_t longest = 1;
    for (int i = 0; i < ticks.count; i++)
        if (strlen(ticks.at[i].label) > longest)
            longest = strlen(ticks.at[i].label);
    return ticks_of(graph->x, fmin(11, graph->box.width / (14 + 4.5 * (double)longest)));
}

static struct ticks ticks_up(const struct graph *graph)
{
    return ticks_of(graph->y, fmin(9, graph->box.height / 18));
}

void graph_draw_grid(const struct graph *graph)
{
    struct ticks ticks = ticks_up(graph);
    for (int i = 0; i < ticks.count; i++)
        graph_level(graph, ticks.at[i].value,
                    (struct pen){.ink = INK_BORDER, .width = 0.4, .fade = 0.55});
}

static void draw_x_axis(const struct graph *graph)
{
    struct ticks ticks = ticks_across(graph);
    struct lettering style = {.size = SIZE_SMALL, .ink = INK_MUTED, .align = ALIGN_CENTRE};
    double y = box_bottom(graph->box);
    for (int i = 0; i < ticks.count; i++) {
        double x = graph_place(graph, (struct point){ticks.at[i].value, graph->y.range.low}).x;
        page_line(graph->page, (struct point){x, y}, (struct point){x, y + TICK_LENGTH},
                  pen_of_frame);
        char number[4 * NUMBER_TEXT];
        typeset_number(number, ticks.at[i].label);
        x = fmin(x, graph->page->width - 1 - lettering_width(graph->page, style, number) / 2);
        if (graph->x.label)
            lettering_draw(graph->page, (struct point){x, y + 11}, style, number);
    }
    style = (struct lettering){SIZE_LABEL, INK_TEXT, ALIGN_CENTRE, .room = graph->box.width};
    if (graph->x.label)
        lettering_draw(graph->page, (struct point){graph->box.left + graph->box.width / 2, y + 22},
                       style, graph->x.label);
}

static void draw_y_axis(const struct graph *graph)
{
    struct ticks ticks = ticks_up(graph);
    struct lettering style = {.size = SIZE_SMALL, .ink = INK_MUTED, .align = ALIGN_RIGHT};
    double x = graph->box.left, widest = 0;
    for (int i = 0; i < ticks.count; i++) {
        double y = graph_place(graph, (struct point){graph->x.range.low, ticks.at[i].value}).y;
        page_line(graph->page, (struct point){x, y}, (struct point){x - TICK_LENGTH, y},
                  pen_of_frame);
        char number[4 * NUMBER_TEXT];
        typeset_number(number, ticks.at[i].label);
        widest = fmax(widest, lettering_width(graph->page, style, number));
        if (graph->y.label)
            lettering_draw(graph->page, (struct point){x - 5, y + 2.5}, style, number);
    }
    style = (struct lettering){SIZE_LABEL, INK_TEXT, ALIGN_CENTRE, .turned = true,
                               .room = graph->box.height + 20};
    struct point at = {fmax(SIZE_LABEL, x - 10 - fmax(widest, 19)),
                       graph->box.top + graph->box.height / 2};
    if (graph->y.label)
        lettering_draw(graph->page, at, style, graph->y.label);
}

void graph_draw_frame(const struct graph *graph)
{
    struct box box = graph->box;
    cairo_rectangle(graph->page->cairo, box.left, box.top, box.width, box.height);
    page_stroke(graph->page, pen_of_frame);
    draw_x_axis(graph);
    draw_y_axis(graph);
}

static bool can_show(const struct graph *graph, struct point value)
{
    return axis_can_show(graph->x, value.x) && axis_can_show(graph->y, value.y);
}

static void extend_path(const struct graph *graph, struct point value)
{
    struct point at = graph_place(graph, value);
    cairo_line_to(graph->page->cairo, at.x, at.y);
}

/* Cuts off what lies beyond FARTHEST without turning the line, as pulling its ends in would. */
static void add_segment(const struct graph *graph, struct point from, struct point to)
{
    from = place_within(graph, from, 1e15);
    to = place_within(graph, to, 1e15);
    const double starts[] = {from.x, from.y}, runs[] = {to.x - from.x, to.y - from.y};
    double enter = 0, leave = 1;
    for (int i = 0; i < 2; i++) {
        double a = (-FARTHEST - starts[i]) / runs[i], b = (FARTHEST - starts[i]) / runs[i];
        enter = fmax(enter, fmin(a, b));
        leave = fmin(leave, fmax(a, b));
    }
    if (enter > leave)
        return;
    cairo_t *cairo = graph->page->cairo;
    if (enter > 0 || !cairo_has_current_point(cairo))
        cairo_move_to(cairo, from.x + enter * runs[0], from.y + enter * runs[1]);
    cairo_line_to(cairo, from.x + leave * runs[0], from.y + leave * runs[1]);
}

void graph_line(const struct graph *graph, const struct point points[], size_t count,
                struct pen pen)
{
    for (size_t start = 0, end; start < count; start = end + 1) {
        cairo_new_sub_path(graph->page->cairo);
        for (end = start; end < count && can_show(graph, points[end]); end++)
            if (end > start)
                add_segment(graph, points[end - 1], points[end]);
        if (end == start + 1) /* a point between two gaps still leaves a mark */
            add_segment(graph, points[start], points[start]);
    }
    page_stroke(graph->page, pen);
}

/* On a logarithmic axis a lower edge of zero runs off the bottom. */
void graph_band(const struct graph *graph, const struct point low[], const struct point high[],
                size_t count, enum ink ink)
{
    for (size_t start = 0, end; start < count; start = end + 1) {
        cairo_new_sub_path(graph->page->cairo);
        for (end = start; end < count && can_show(graph, high[end]) && !isnan(low[end].y); end++)
            extend_path(graph, high[end]);
        for (size_t i = end; i > start; i--)
            extend_path(graph, low[i - 1]);
    }
    page_ink(graph->page, ink, 0.18);
    cairo_fill(graph->page->cairo);
}

void graph_floor(const struct graph *graph, const struct point points[], size_t count)
{
    struct point *bottom = alloc_zeroed(count, sizeof *bottom);
    for (size_t i = 0; i < count; i++)
        bottom[i] = (struct point){points[i].x, graph->y.range.low};
    graph_band(graph, bottom, points, count, INK_FLOOR);
    graph_line(graph, points, count, pen_of_floor);
    free(bottom);
}

void graph_level(const struct graph *graph, double y, struct pen pen)
{
    graph_line(graph, (struct point[]){{graph->x.range.low, y}, {graph->x.range.high, y}}, 2, pen);
}

void graph_notice(const struct graph *graph, const char *text)
{
    struct box box = graph->box;
    struct lettering style = {SIZE_LABEL, INK_MUTED, ALIGN_CENTRE, .room = box.width - 12};
    lettering_paragraph(graph->page,
                        (struct point){box.left + box.width / 2, box.top + box.height / 2}, style,
                        3, text);
}

double legend_draw(struct page *page, struct box box, const struct legend_entry entries[],
                   size_t count)
{
    enum { LINE_SAMPLE = 22, DOT_SAMPLE = 7, GAP = 10 };
    struct point at = {box.left, box.top + LEGEND_ROW / 2.0};
    for (const struct legend_entry *entry = entries; entry < entries + count; entry++) {
        double sample = entry->pen.width == 0 ? 0 : entry->dot ? DOT_SAMPLE : LINE_SAMPLE;
        struct lettering style = {.size = SIZE_SMALL, .ink = INK_TEXT, .room = box.width - sample};
        double width = sample + lettering_width(page, style, entry->label);
        if (at.x > box.left && at.x + width > box_right(box))
            at = (struct point){box.left, at.y + LEGEND_ROW};
        if (entry->dot)
            page_dot(page, (struct point){at.x + 2, at.y}, entry->pen.ink, entry->pen.width);
        else if (sample > 0)
            page_line(page, at, (struct point){at.x + sample - 4, at.y}, entry->pen);
        lettering_draw(page, (struct point){at.x + sample, at.y + 2.5}, style, entry->label);
        at.x += width + GAP;
    }
    return count ? at.y + LEGEND_ROW / 2.0 - box.top : 0;
}
