/* The cloud's variance over the target's, coordinate by coordinate. */
#include <math.h>

#include "view/axes.h"
#include "view/panes.h"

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
