#include "export/figure_cloud.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "export/density.h"
#include "export/figure_words.h"

static const struct pen pen_of_boundary = {.ink = INK_BOUNDARY, .width = 1.1};
static const struct pen pen_of_contour = {.ink = INK_CONTOUR, .width = 0.7};
static const struct pen pen_of_trail = {.ink = INK_TEXT, .width = 0.6};

void dots_take(struct dots *dots, const struct lane *lane)
{
    const struct constraint *set = &lane->settings->sampler.penalty.set;
    const int *shown = lane->settings->display.coordinates;
    struct cloud cloud = lane_cloud(lane);
    dots->count = shown[1] < 0 ? 0 : cloud.count < MOST_DOTS ? cloud.count : MOST_DOTS;
    for (size_t i = 0; i < dots->count; i++) {
        struct point first_two = {cloud_at(&cloud, i, 0), cloud_at(&cloud, i, 1)};
        dots->all[i] =
            (struct dot){{cloud_at(&cloud, i, shown[0]), cloud_at(&cloud, i, shown[1])},
                         set->shape != SHAPE_NONE && constraint_depth(set, first_two) < 0};
    }
}

/* Dots take the colour of the density around them, and the densest go on top. */
static void draw_dots(const struct graph *graph, const struct dots *dots,
                      const struct density *density, double peak, bool faint)
{
    double area = graph->box.width * graph->box.height;
    double diameter = fmin(fmax(0.42 * sqrt(area / (double)dots->count), 1.1), 2.4);
    uint8_t inks[MOST_DOTS];
    for (size_t i = 0; i < dots->count; i++) {
        double share = density_at(density, dots->all[i].at);
        int level = (int)fmin(RAMP_LEVELS * share / peak, RAMP_LEVELS - 1);
        inks[i] = faint ? INK_BORDER : dots->all[i].outside ? INK_OUTSIDE : INK_RAMP + level;
        if (share == 0)
            inks[i] = INK_COUNT;
    }
    for (enum ink ink = 0; ink < INK_COUNT; ink++) {
        for (size_t i = 0; i < dots->count; i++)
            if (inks[i] == ink)
                page_add_dot(graph->page, graph_place(graph, dots->all[i].at), diameter);
        page_paint_dots(graph->page, ink, diameter);
    }
}

static void draw_density(const struct graph *graph, const struct density *density, double peak)
{
    enum { SHADES = 256 };
    const struct theme *theme = &graph->page->theme;
    uint32_t stops[RAMP_LEVELS + 3], shades[SHADES];
    for (int i = 0; i < 3; i++)
        stops[i] = colour_mix(theme->colours[INK_BACKGROUND], theme->colours[INK_RAMP], i / 3.0);
    memcpy(stops + 3, &theme->colours[INK_RAMP], RAMP_LEVELS * sizeof *stops);
    for (int i = 0; i < SHADES; i++) /* the power brings out the tails */
        shades[i] = colour_along(stops, COUNT_OF(stops), pow(i / (SHADES - 1.0), 0.75));

    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, density->columns, density->rows);
    uint32_t *pixels = (void *)cairo_image_surface_get_data(image);
    for (int bin = 0; pixels && bin < density->columns * density->rows; bin++)
        pixels[bin] = shades[lround((SHADES - 1) * fmin(density->shares[bin] / peak, 1))];
    cairo_surface_mark_dirty(image);

    cairo_t *cairo = graph->page->cairo;
    cairo_save(cairo);
    cairo_translate(cairo, graph->box.left, graph->box.top);
    cairo_scale(cairo, graph->box.width / density->columns, graph->box.height / density->rows);
    cairo_set_source_surface(cairo, image, 0, 0);
    cairo_paint(cairo);
    cairo_restore(cairo);
    cairo_surface_destroy(image);
}

/* A rim of background keeps a line legible over the dots. */
static void draw_rimmed(const struct graph *graph, const struct polyline *line, struct pen pen)
{
    graph_line(graph, line->points, line->count,
               (struct pen){.ink = INK_BACKGROUND, .width = pen.width + 0.8, .fade = 0.45});
    graph_line(graph, line->points, line->count, pen);
}

static void draw_outline(const struct graph *graph, const struct lane_frame *lane)
{
    for (size_t i = 0; i < lane->pursued->contour_count; i++)
        draw_rimmed(graph, &lane->pursued->contours[i], pen_of_contour);
    draw_rimmed(graph, &lane->hard->boundary, pen_of_boundary);
}

static void draw_trail(const struct graph *graph, const struct trail *trail)
{
    enum { PIECE = 20 };
    for (size_t start = 0; start + 1 < trail->count; start += PIECE) {
        size_t count = trail->count - start > PIECE ? PIECE + 1 : trail->count - start;
        struct pen pen = pen_of_trail;
        pen.fade = 0.8 * (double)(trail->count - start - count) / (double)trail->count;
        graph_line(graph, trail->points + start, count, pen);
    }
    if (trail->count) {
        struct point head = graph_place(graph, trail->points[trail->count - 1]);
        page_dot(graph->page, head, INK_BACKGROUND, 6.4);
        page_dot(graph->page, head, INK_ACCENT, 4.8);
    }
}

static double highest_density(const struct frame *frame)
{
    double highest = 0;
    for (int lane = 0; lane < frame->lane_count; lane++)
        for (int i = 0; i < OUTLINE_MARGINAL_POINTS; i++)
            highest = fmax(highest, frame->lanes[lane].pursued->marginals[0].density[i]);
    return highest > 0 ? highest : 1;
}

/* One dimension has no cloud to show, only a histogram under the target's density. */
static void draw_histogram(const struct graph *graph, const struct lane_frame *lane)
{
    const struct raster *raster = &lane->raster;
    double left = raster->window.left, width = (raster->window.right - left) / raster->columns;
    cairo_t *cairo = graph->page->cairo;
    for (int column = 0; column < raster->columns; column++) {
        double density = raster->marginals[0][column] / (width * (double)raster->particles);
        struct point top = graph_place(graph, (struct point){left + column * width, density});
        cairo_rectangle(cairo, top.x, top.y, graph->box.width / raster->columns,
                        box_bottom(graph->box) - top.y);
    }
    page_ink(graph->page, INK_RAMP, 1);
    cairo_fill(cairo);

    const struct marginal *marginal = &lane->pursued->marginals[0];
    struct point curve[OUTLINE_MARGINAL_POINTS];
    double spacing = (marginal->high - marginal->low) / (OUTLINE_MARGINAL_POINTS - 1);
    for (int i = 0; i < OUTLINE_MARGINAL_POINTS; i++)
        curve[i] = (struct point){marginal->low + i * spacing, marginal->density[i]};
    if (!lane->pursued->problem)
        graph_line(graph, curve, COUNT_OF(curve), (struct pen){.ink = INK_CONTOUR, .width = 1.2});
}

/* Lines stack upwards from the bottom left corner, each on a plate of background. */
static void draw_remark(const struct graph *graph, int *line, enum ink ink, const char *text)
{
    if (!*text)
        return;
    struct lettering style = {SIZE_SMALL, ink, .bold = ink == INK_DANGER,
                              .room = graph->box.width - 8};
    double width = fmin(lettering_width(graph->page, style, text), style.room);
    double top = box_bottom(graph->box) - 2 - 10 * ++*line;
    page_fill(graph->page, (struct box){graph->box.left + 2, top, width + 4, 10}, INK_BACKGROUND,
              0.875);
    lettering_draw(graph->page, (struct point){graph->box.left + 4, top + 7.5}, style, text);
}

static void draw_remarks(const struct graph *graph, const struct lane_frame *lane)
{
    const struct raster *raster = &lane->raster;
    double out_of_view = 100 * (double)raster->off_screen / (double)raster->particles;
    int line = 0;
    if (lane->pursued->problem)
        draw_remark(graph, &line, INK_WARNING,
                    words_format("the target %s", lane->pursued->problem).text);
    if (out_of_view >= 1)
        draw_remark(graph, &line, INK_TEXT,
                    words_format("%d%% out of view", (int)out_of_view).text);
    if (!lane->report.diverged_at)
        return;
    draw_remark(graph, &line, INK_TEXT,
                words_format("shown at %s", words_for_step(raster->step).text).text);
    draw_remark(graph, &line, INK_TEXT, words_for_divergence(lane).text);
    draw_remark(graph, &line, INK_DANGER,
                words_format("diverged at %s", words_for_step(lane->report.diverged_at).text).text);
}

/* A frozen lane's window may have been chosen for a box of another shape. */
static struct box with_true_aspect(struct box box, const struct raster *raster)
{
    struct window window = raster->window;
    double aspect = (window.right - window.left) / (window.top - window.bottom);
    if (!raster->stretched) {
        box.width = fmin(box.width, box.height * aspect);
        box.height = box.width / aspect;
    }
    return box;
}

static void draw_cloud(const struct graph *graph, const struct lane_frame *lane,
                       const struct dots *dots, const struct density *density, double peak)
{
    enum view_kind view = lane->settings->display.view;
    if (view == VIEW_DENSITY)
        draw_density(graph, density, peak);
    else
        draw_dots(graph, dots, density, peak, view == VIEW_CHAIN);
    draw_outline(graph, lane);
    if (lane->trail)
        draw_trail(graph, lane->trail);
}

static bool same_heights(struct window a, struct window b)
{
    return a.bottom == b.bottom && a.top == b.top;
}

static void draw_lane(struct page *page, struct box box, const struct frame *frame, int index,
                      const struct dots *dots, const struct density *density, double peak)
{
    const struct lane_frame *lane = &frame->lanes[index];
    const int *shown = lane->settings->display.coordinates;
    struct window window = lane->raster.window;
    struct words x = words_for_coordinate(shown[0]), y = words_for_coordinate(shown[1]);
    bool shared = index > 0 && same_heights(window, frame->lanes[0].raster.window);
    struct graph graph = {page,
                          with_true_aspect(box, &lane->raster),
                          {{window.left, window.right}, SCALE_LINEAR, x.text},
                          {{window.bottom, window.top}, SCALE_LINEAR, index ? NULL : y.text}};
    page_clip(page, graph.box);
    if (shown[1] < 0) {
        graph.y = (struct axis){
            {0, 1.4 * highest_density(frame)}, SCALE_LINEAR, index ? NULL : "density"};
        draw_histogram(&graph, lane);
    } else {
        draw_cloud(&graph, lane, dots, density, peak);
    }
    cairo_restore(page->cairo);
    graph_draw_frame(&graph);
    draw_remarks(&graph, lane);
    if (index > 0 && !shared) {
        struct lettering style = {SIZE_SMALL, INK_MUTED, .room = graph.box.width - 8};
        lettering_draw(
            page, (struct point){graph.box.left + 4, graph.box.top + 10}, style,
            words_format("%s from %.3g to %.3g", y.text, window.bottom, window.top).text);
    }
}

void clouds_draw(struct page *page, const struct box boxes[], const struct frame *frame,
                 const struct dots dots[])
{
    struct density densities[MAX_LANES];
    for (int lane = 0; lane < frame->lane_count; lane++)
        densities[lane] = density_of(&frame->lanes[lane].raster);
    double peak = density_shared_peak(densities, frame->lane_count);
    for (int lane = 0; lane < frame->lane_count; lane++) {
        draw_lane(page, boxes[lane], frame, lane, &dots[lane], &densities[lane], peak);
        free(densities[lane].shares);
    }
}

static const char *pursued_name(const struct frame *frame)
{
    for (const struct lane_frame *lane = frame->lanes; lane < frame->lanes + frame->lane_count;
         lane++) {
        if (lane->report.kappa > 0)
            return "smoothed target";
        if (sampler_penalised(&lane->settings->sampler))
            return "penalised target";
        if (lane->settings->sampler.temperature != 1)
            return "tempered target";
    }
    return "target";
}

void clouds_draw_key(struct page *page, struct box box, const struct frame *frame)
{
    const struct display *display = &frame->lanes[0].settings->display;
    bool flat = display->coordinates[1] < 0, thinned = false, bounded = false;
    for (int lane = 0; lane < frame->lane_count; lane++) {
        thinned |= frame->lanes[lane].raster.particles > MOST_DOTS;
        bounded |= frame->lanes[lane].hard->boundary.count > 0;
    }
    struct words particles =
        thinned ? words_format("first %d particles", MOST_DOTS) : words_format("particles");
    if (flat || display->view == VIEW_DENSITY)
        particles = words_format(flat ? "histogram" : "smoothed density");
    struct words contours =
        words_format("%s%s", pursued_name(frame), flat ? "" : ": 50, 80, 95% of mass");

    bool chain = display->view == VIEW_CHAIN && !flat;
    enum ink ink = chain ? INK_BORDER : flat ? INK_RAMP : INK_RAMP + RAMP_LEVELS / 2;
    struct legend_entry entries[4] = {{particles.text, {.ink = ink, .width = 3.5}, true}};
    size_t count = 1;
    if (chain)
        entries[count++] = (struct legend_entry){"one chain", pen_of_trail, false};
    else if (bounded && display->view == VIEW_CLOUD)
        entries[count++] =
            (struct legend_entry){"outside", {.ink = INK_OUTSIDE, .width = 3.5}, true};
    if (bounded)
        entries[count++] = (struct legend_entry){"boundary", pen_of_boundary, false};
    if (!frame->lanes[0].pursued->problem)
        entries[count++] = (struct legend_entry){contours.text, pen_of_contour, false};
    legend_draw(page, box, entries, count);
}
