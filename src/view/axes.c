#include "view/axes.h"

#include <math.h>
#include <string.h>

double axis_position(const struct axis *axis, double value)
{
    return axis->scale == SCALE_LOG ? log10(value) : value;
}

static struct ticks ticks_of(const struct axis *axis, int most)
{
    if (axis->scale == SCALE_LOG) { /* one tick gives no scale */
        struct ticks ticks = ticks_logarithmic(axis->range, most);
        return ticks.count < 2 ? ticks_logarithmic(axis->range, most + 2) : ticks;
    }
    if (axis->scale == SCALE_WHOLE)
        return ticks_whole(axis->range, most);
    struct ticks ticks = ticks_linear(axis->range, most);
    if (ticks.count < 2) /* one tick gives no scale */
        ticks = ticks_linear(axis->range, most + 2);
    for (int i = 0; axis->scale == SCALE_PERCENT && i < ticks.count; i++)
        snprintf(ticks.at[i].label, NUMBER_TEXT, "%g%%", 100 * ticks.at[i].value);
    return ticks;
}

struct board axes_chart(const struct screen *screen, struct rect inside, const struct axis *across,
                        const struct axis *up)
{
    struct rect gutter = rect_cut_left(
        &inside, inside.width >= 30 ? AXIS_GUTTER : AXIS_GUTTER - 1 - (up->scale == SCALE_LINEAR));
    struct board board = {screen,
                          inside,
                          {axis_position(across, across->range.low),
                           axis_position(across, across->range.high),
                           axis_position(up, up->range.low), axis_position(up, up->range.high)}};
    struct ticks ticks = ticks_of(up, int_min(inside.height, 3 + inside.height / 3));
    for (int y = inside.y; y < inside.y + inside.height; y++)
        screen_put(screen, inside.x - 1, y, U'│', INK_BORDER, 0);
    for (int i = 0, x, y, last = -1; i < ticks.count; i++) {
        struct point at = {board.window.left, axis_position(up, ticks.at[i].value)};
        int width = (int)strlen(ticks.at[i].label);
        /* A long label may cover the tick, but is never cut short. */
        if (!board_cell(&board, at, &x, &y) || y == last || width > gutter.width)
            continue;
        screen_put(screen, x - 1, y, U'┤', INK_BORDER, 0);
        screen_format(screen, (struct rect){int_max(gutter.x, x - 1 - width), y, width, 1},
                      MUTED "%s", ticks.at[i].label);
        last = y;
    }
    return board;
}

void axes_label_across(const struct board *board, const struct axis *axis, struct rect within,
                       int y)
{
    int width = board->area.width, free_from = within.x;
    struct ticks ticks =
        ticks_of(axis, width < 36 ? int_max(3, width / 5) : int_min(1 + width / 7, 6 + width / 20));
    for (int i = 0, x, row; i < ticks.count; i++) {
        struct point at = {axis_position(axis, ticks.at[i].value), board->window.top};
        if (!board_cell(board, at, &x, &row))
            continue;
        /* Spaces on both sides keep the border from reading as a minus sign. */
        int length = (int)strlen(ticks.at[i].label) + 2, centred = x - length / 2;
        int start = int_clamp(centred, within.x, within.x + within.width - length);
        if (start < free_from || start + length > within.x + within.width || x < start ||
            x >= start + length)
            continue;
        screen_format(board->screen, (struct rect){start, y, length, 1}, MUTED " %s ",
                      ticks.at[i].label);
        free_from = start + length - 1;
    }
}

void axes_label_inside(const struct board *board)
{
    struct axis up = {{board->window.bottom, board->window.top}, SCALE_LINEAR};
    struct ticks ticks =
        ticks_of(&up, int_min((board->area.height + 1) / 2, 6 + board->area.height / 16));
    for (int i = 0, x, y; i < ticks.count; i++) {
        int width = (int)strlen(ticks.at[i].label);
        if (!board_cell(board, (struct point){board->window.left, ticks.at[i].value}, &x, &y) ||
            2 * width > board->area.width)
            continue;
        if (!screen_ascii(board->screen)) /* there, the tick would read as a plus sign */
            screen_put(board->screen, x - 1, y, U'┤', INK_BORDER, 0);
        screen_format(board->screen, (struct rect){x, y, width, 1}, MUTED "%s", ticks.at[i].label);
    }
}
