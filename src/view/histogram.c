/* Coordinates one at a time: marginal histograms, and variance ratios. */
#include <math.h>

#include "view/axes.h"
#include "view/panes.h"

static struct range range_of_axis(const struct raster *raster, int axis)
{
    const struct window *window = &raster->window;
    return axis ? (struct range){window->bottom, window->top}
                : (struct range){window->left, window->right};
}

/* The cloud's density between two values, with parts of bins counted in proportion. */
static double density_between(const struct raster *raster, int axis, double low, double high)
{
    struct range range = range_of_axis(raster, axis);
    int bins = axis ? raster->rows : raster->columns;
    double scale = bins / (range.high - range.low), count = 0;
    double from = fmax(0, (low - range.low) * scale), to = fmin(bins, (high - range.low) * scale);
    for (int bin = (int)fmin(from, bins); bin < to; bin++)
        count += raster->marginals[axis][bin] *
                 ((to < bin + 1 ? to : bin + 1) - (from > bin ? from : bin));
    return count / (double)raster->particles / (high - low);
}

/* With annealing the histogram is held against the moving target; otherwise against the real one.
 */
static const struct outline *outline_of(const struct lane_frame *lane)
{
    return lane->report.kappa > 0 ? lane->pursued : lane->hard;
}

/* The same for all lanes. 0 if there is no marginal. */
static double highest_density(const struct frame *frame, int axis)
{
    double highest = 0;
    for (int lane = 0; lane < frame->lane_count; lane++) {
        const struct outline *outline = outline_of(&frame->lanes[lane]);
        const double *density = outline->marginals[axis].density;
        for (int i = 0; !outline->problem && i < OUTLINE_MARGINAL_POINTS; i++)
            highest = density[i] > highest ? density[i] : highest;
    }
    return highest;
}

static void draw_bar(const struct board *board, int column, double share, bool top_only)
{
    const struct screen *screen = board->screen;
    int eighths = (int)round(fmin(share, 1) * 8 * board->area.height);

    for (int y = board->area.y + board->area.height - 1; eighths > 0; y--, eighths -= 8) {
        if (top_only && eighths > 8)
            continue;
        int part = int_min(eighths, 8), ink = INK_RAMP + 1;
        uint32_t glyph = screen_ascii(screen) ? (uint32_t) "__..:::#"[part - 1] : U'▁' + part - 1;
        screen_put(screen, board->area.x + column, y, glyph, ink,
                   screen->ui->colour ? 0 : ATTRIBUTE_DIM);
    }
}

static void draw_marginal(const struct board *board, const struct marginal *marginal)
{
    struct point points[OUTLINE_MARGINAL_POINTS];
    double spacing = (marginal->high - marginal->low) / (OUTLINE_MARGINAL_POINTS - 1);
    for (int i = 0; i < OUTLINE_MARGINAL_POINTS; i++)
        points[i] = (struct point){marginal->low + i * spacing, marginal->density[i]};
    struct pen pen = {.ink = INK_TEXT, .attributes = ATTRIBUTE_BOLD, .ascii = 'o', .fine = true};
    board_path(board, &pen, points, OUTLINE_MARGINAL_POINTS);
}

void histogram_draw(struct board board, int index, int axis)
{
    if (rect_empty(board.area))
        return;
    const struct lane_frame *lane = &board.screen->frame->lanes[index];
    double left = board.window.left, width = (board.window.right - left) / board.area.width;
    double top = highest_density(board.screen->frame, axis);
    for (int i = 0; outline_of(lane)->problem && i < board.area.width; i++)
        top = fmax(top,
                   density_between(&lane->raster, axis, left + i * width, left + (i + 1) * width));
    if (!(top > 0))
        return;
    board.window.bottom = 0;
    board.window.top = top *= 1.15;
    /* Where the curve cannot be drawn on a bar, it must at least not hide how high that is. */
    for (int pass = 0; pass < 2 - board_shades_behind(board.screen); pass++) {
        for (int i = 0; i < board.area.width; i++) {
            double low = left + i * width;
            draw_bar(&board, i, density_between(&lane->raster, axis, low, low + width) / top,
                     pass > 0);
        }
        if (pass == 0 && !outline_of(lane)->problem)
            draw_marginal(&board, &outline_of(lane)->marginals[axis]);
    }
}

/* The part of the picture's axis where the targets are. */
static struct range range_of_marginal(const struct frame *frame, int index, int axis)
{
    struct range seen = range_of_axis(&frame->lanes[index].raster, axis),
                 mass = {INFINITY, -INFINITY};
    for (int i = 0; i < frame->lane_count; i++) {
        const struct window *window = &frame->lanes[i].pursued->window;
        mass.low = fmin(mass.low, axis ? window->bottom : window->left);
        mass.high = fmax(mass.high, axis ? window->top : window->right);
    }
    struct range both = {fmax(seen.low, mass.low), fmin(seen.high, mass.high)};
    return both.high - both.low > 1e-3 * (seen.high - seen.low) ? both : seen;
}

void marginals_draw(const struct screen *screen, struct rect box, int lane)
{
    if (rect_empty(box))
        return;
    struct rect inside = phrases_box(screen, box, "marginals", "line: target");
    bool stacked = inside.width < 3 * inside.height;
    for (int axis = 0; axis < 2; axis++) {
        struct rect area = inside;
        if (stacked && axis == 0) {
            area = rect_cut_top(&inside, inside.height / 2);
            screen_divider(screen, box, rect_cut_top(&inside, 1).y);
        } else if (axis == 0) {
            area = rect_cut_left(&inside, inside.width / 2);
        }
        struct axis across = {range_of_marginal(screen->frame, lane, axis), SCALE_LINEAR};
        struct board board = {screen,
                              rect_inset(area, area.width > 16, 0),
                              {across.range.low, across.range.high, 0, 1}};
        histogram_draw(board, lane, axis);
        axes_label_across(&board, &across, area, area.y + area.height);
        screen_format(screen, board.area, MUTED "x%d",
                      screen_display(screen)->coordinates[axis] + 1);
    }
}

static struct range range_of_ratios(const struct frame *frame)
{
    double low = 0.5, high = 2;
    for (const struct lane_frame *lane = frame->lanes; lane < frame->lanes + frame->lane_count;
         lane++) {
        for (int i = 0; lane->report.variance_ratio && i < lane->report.dim; i++) {
            low = fmin(low, lane->report.variance_ratio[i]);
            high = fmax(high, lane->report.variance_ratio[i]);
        }
    }
    return (struct range){fmax(0.01, exp2(floor(log2(low)))), fmin(1000, exp2(ceil(log2(high))))};
}

/* The line, or else the signs on it: a dot for each of a few coordinates, and the lane's letter. */
static void draw_ratios(const struct board *board, int lane, bool signs)
{
    const struct frame *frame = board->screen->frame;
    const struct report *report = &frame->lanes[lane].report;
    struct pen pen = plot_pen(board->screen, lane);
    struct point previous = {NAN, NAN};
    bool few = 3 * report->dim <= board->area.width;
    int lettered = frame->lane_count > 1 ? report->dim * (lane + 1) / (MAX_LANES + 2) : -1;
    for (int i = 0; report->variance_ratio && i < report->dim; i++) {
        double height = log10(report->variance_ratio[i]);
        bool above = !(height <= board->window.top);
        struct point at = {i + 1, above ? board->window.top : fmax(height, board->window.bottom)};
        if (!signs)
            board_line(board, &pen, previous, at);
        else if (above || few || i == lettered)
            board_glyph(board, at,
                        above           ? '^'
                        : i == lettered ? (uint32_t)('A' + lane)
                                        : U'•',
                        pen.ink);
        previous = at;
    }
}

void ratios_draw(const struct screen *screen, struct rect box)
{
    if (rect_empty(box))
        return;
    const struct frame *frame = screen->frame;
    struct rect inside =
        phrases_box(screen, box, "variance ratio",
                    box.width > 52 ? "cloud / target, by coordinate" : "by coordinate");
    struct axis across = {{0.5, frame->lanes[0].report.dim + 0.5}, SCALE_WHOLE};
    struct axis up = {range_of_ratios(frame), SCALE_LOG};
    struct board board = axes_chart(screen, inside, &across, &up);
    axes_label_across(&board, &across, inside, inside.y + inside.height);
    board_line(&board, &(struct pen){.ink = INK_FLOOR, .ascii = '-', .fine = true, .dash = 2},
               (struct point){across.range.low, 0}, (struct point){across.range.high, 0});
    for (int i = 0; i < 2 * frame->lane_count; i++)
        draw_ratios(&board, i % frame->lane_count, i >= frame->lane_count);
}
