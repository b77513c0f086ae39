#include "export/figure.h"

#include <math.h>
#include <string.h>

#include "export/figure_plot.h"
#include "export/figure_words.h"

enum {
    MARGIN = 12,
    HEADER = 41,
    LANE_TITLE = 14,
    LANE_DETAIL = 10,
    LANE_GAP = 9,
    PANE_GAP = GRAPH_LEFT + 8,
    KEY_ROW = LEGEND_ROW + 4,
    CAPTION_COLUMNS = 96,
    MOST_CAPTION_LINES = 4,
    HEIGHT_UNIT = 4, /* a whole number of a GIF's pixels */
};

enum pane_kind { PANE_METRIC, PANE_RATIOS, PANE_TRACE, PANE_AUTOCORRELATION, PANE_KINDS };

/* A box of no width is a pane that is not shown. */
struct layout {
    struct box clouds[MAX_LANES], panes[PANE_KINDS];
    double key_top, caption_top, height;
    int caption_lines;
};

/* The lower row. A single lane has the metric beside its cloud instead. */
static void weigh_panes(struct figure_shape shape, double weights[PANE_KINDS])
{
    bool chain = shape.settings->display.view == VIEW_CHAIN;
    weights[PANE_METRIC] = shape.lane_count > 1 ? 3 : 0;
    weights[PANE_RATIOS] = !chain && shape.settings->sampler.target->dim > 2 ? 2.4 : 0;
    weights[PANE_TRACE] = chain ? 3 : 0;
    weights[PANE_AUTOCORRELATION] = chain ? 1.8 : 0;
}

static void lay_out_panes(struct layout *layout, const double weights[PANE_KINDS], struct box row)
{
    double total = 0, room = row.width + PANE_GAP;
    for (int pane = 0; pane < PANE_KINDS; pane++) {
        total += weights[pane];
        room -= weights[pane] > 0 ? PANE_GAP : 0;
    }
    for (int pane = 0; pane < PANE_KINDS; pane++)
        if (weights[pane] > 0) {
            row.width = room * weights[pane] / total;
            layout->panes[pane] = row;
            row.left += row.width + PANE_GAP;
        }
}

/* `stretch` scales the heights of the plots, but not those of the text between them. */
static struct layout lay_out_stretched(struct figure_shape shape, double stretch)
{
    static const double cloud_heights[MAX_LANES] = {200, 170, 142, 115}, pane_height = 105;
    const double left = MARGIN + GRAPH_LEFT, width = FIGURE_WIDTH - MARGIN - left;
    struct layout layout = {0};
    int count = shape.lane_count;
    struct box row = {left, HEADER + LANE_TITLE + (count > 1 ? LANE_DETAIL : 0),
                      count > 1 ? (width + LANE_GAP) / count - LANE_GAP : 216,
                      stretch * cloud_heights[count - 1]};
    for (int lane = 0; lane < count; lane++) {
        layout.clouds[lane] = row;
        layout.clouds[lane].left += lane * (row.width + LANE_GAP);
    }
    if (count == 1)
        layout.panes[PANE_METRIC] = (struct box){box_right(row) + PANE_GAP, row.top,
                                                 width - row.width - PANE_GAP, row.height};
    layout.key_top = box_bottom(row) + GRAPH_BELOW;
    layout.caption_top = layout.key_top + KEY_ROW;

    double weights[PANE_KINDS];
    weigh_panes(shape, weights);
    if (weights[PANE_METRIC] + weights[PANE_RATIOS] + weights[PANE_TRACE] > 0) {
        row = (struct box){left, layout.caption_top + KEY_ROW + 3, width, stretch * pane_height};
        lay_out_panes(&layout, weights, row);
        layout.caption_top = box_bottom(row) + GRAPH_BELOW + 2;
    }
    layout.caption_lines =
        (int)fmin(MOST_CAPTION_LINES, ceil((double)shape.caption_length / CAPTION_COLUMNS));
    layout.height =
        layout.caption_top + layout.caption_lines * lettering_leading(SIZE_CAPTION) + MARGIN / 2.0;
    return layout;
}

static struct layout lay_out(struct figure_shape shape)
{
    struct layout natural = lay_out_stretched(shape, 1);
    if (shape.height < natural.height + HEIGHT_UNIT)
        return natural;
    double fixed = lay_out_stretched(shape, 0).height;
    return lay_out_stretched(shape, (shape.height - fixed) / (natural.height - fixed));
}

double figure_height(struct figure_shape shape)
{
    return HEIGHT_UNIT * ceil(lay_out(shape).height / HEIGHT_UNIT);
}

struct frame_request figure_request(struct figure_shape shape)
{
    const double bin = shape.settings->display.coordinates[1] < 0 ? 4 : 2;
    struct box box = lay_out(shape).clouds[0];
    int columns = (int)ceil(box.width / bin), rows = (int)ceil(box.height / bin);
    return (struct frame_request){columns, rows, box.height / rows / (box.width / columns)};
}

static void draw_header(struct page *page, const struct frame *frame)
{
    const double right = FIGURE_WIDTH - MARGIN, clock_room = 76;
    const char *title = frame->lanes[0].settings->title, *slash = strrchr(frame->name, '/');
    struct lettering style = {SIZE_TITLE, INK_TEXT, .bold = true,
                              .room = right - MARGIN - clock_room};
    lettering_draw(page, (struct point){MARGIN, MARGIN + 9}, style,
                   *title  ? title
                   : slash ? slash + 1
                           : frame->name);

    struct words words = words_for_step(frame->step);
    style = (struct lettering){SIZE_LABEL, INK_TEXT, ALIGN_RIGHT, .room = clock_room - 4};
    lettering_draw(page, (struct point){right, MARGIN + 9}, style, words.text);

    words = words_for_run(frame);
    style = (struct lettering){SIZE_SMALL, INK_MUTED, .room = right - MARGIN};
    lettering_draw(page, (struct point){MARGIN, MARGIN + 21}, style, words.text);
}

static void draw_lane_title(struct page *page, struct box box, const struct frame *frame, int lane)
{
    bool several = frame->lane_count > 1;
    struct point at = {box.left, box.top - 5 - (several ? LANE_DETAIL : 0)};
    struct lettering style = {SIZE_LABEL, INK_LANE + lane, .bold = true, .room = box.width};
    lettering_draw(page, at, style, words_for_lane(frame, lane).text);

    style = (struct lettering){SIZE_SMALL, INK_MUTED, ALIGN_RIGHT, .room = box.width / 2};
    if (several) {
        style = (struct lettering){SIZE_SMALL, INK_MUTED, .room = box.width};
        at.y += LANE_DETAIL;
    } else {
        at.x = box_right(box);
    }
    lettering_draw(page, at, style, words_for_lane_detail(frame, lane).text);
}

static void draw_panes(struct page *page, const struct layout *layout, const struct figure *figure)
{
    const struct frame *frame = figure->frame;
    const struct box *panes = layout->panes;
    struct box legend = panes[PANE_METRIC];
    legend.top -= LEGEND_ROW + 2;
    legend.width = FIGURE_WIDTH - MARGIN - legend.left;
    plots_draw_legend(page, legend, frame);
    plots_draw_metric(page, panes[PANE_METRIC], frame, figure->last_step);
    if (panes[PANE_RATIOS].width > 0)
        plots_draw_ratios(page, panes[PANE_RATIOS], frame);
    if (panes[PANE_TRACE].width > 0) {
        plots_draw_trace(page, panes[PANE_TRACE], frame);
        plots_draw_autocorrelation(page, panes[PANE_AUTOCORRELATION], frame);
    }
}

void figure_draw(struct page *page, const struct figure *figure)
{
    const struct frame *frame = figure->frame;
    struct layout layout = lay_out((struct figure_shape){
        frame->lane_count, frame->lanes[0].settings, figure->caption_length, page->height});
    draw_header(page, frame);
    for (int lane = 0; lane < frame->lane_count; lane++)
        draw_lane_title(page, layout.clouds[lane], frame, lane);
    clouds_draw(page, layout.clouds, frame, figure->dots);
    const double left = layout.clouds[0].left;
    clouds_draw_key(page, (struct box){left, layout.key_top, FIGURE_WIDTH - left, 0}, frame);
    draw_panes(page, &layout, figure);
    if (frame->caption) {
        struct lettering style = {SIZE_CAPTION, INK_TEXT, .room = FIGURE_WIDTH - 2 * MARGIN};
        lettering_paragraph(page, (struct point){MARGIN, layout.caption_top + SIZE_CAPTION}, style,
                            layout.caption_lines, frame->caption);
    }
}
