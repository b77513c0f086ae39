#include "view/screen.h"

#include <math.h>

bool rect_holds(struct rect rect, int x, int y)
{
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

struct rect rect_inset(struct rect rect, int across, int down)
{
    return (struct rect){rect.x + across, rect.y + down, int_max(0, rect.width - 2 * across),
                         int_max(0, rect.height - 2 * down)};
}

struct rect rect_cut_top(struct rect *from, int rows)
{
    struct rect strip = {from->x, from->y, from->width, int_clamp(rows, 0, from->height)};
    from->y += strip.height;
    from->height -= strip.height;
    return strip;
}

struct rect rect_cut_bottom(struct rect *from, int rows)
{
    rows = int_clamp(rows, 0, from->height);
    from->height -= rows;
    return (struct rect){from->x, from->y + from->height, from->width, rows};
}

struct rect rect_cut_left(struct rect *from, int columns)
{
    struct rect strip = {from->x, from->y, int_clamp(columns, 0, from->width), from->height};
    from->x += strip.width;
    from->width -= strip.width;
    return strip;
}

struct rect rect_cut_right(struct rect *from, int columns)
{
    columns = int_clamp(columns, 0, from->width);
    from->width -= columns;
    return (struct rect){from->x + from->width, from->y, columns, from->height};
}

void screen_fill(const struct screen *screen, struct rect area, int background)
{
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            struct cell *cell = screen_cell(screen, x, y);
            screen_put(screen, x, y, ' ', INK_TEXT, 0);
            if (cell)
                cell->background = (uint8_t)background;
        }
    }
}

static void rule(const struct screen *screen, struct rect box, int y, uint32_t left, uint32_t right,
                 int ink)
{
    for (int i = 0; i < box.width; i++)
        screen_put(screen, box.x + i, y, i == 0 ? left : i == box.width - 1 ? right : U'─', ink, 0);
}

void screen_box(const struct screen *screen, struct rect box, int ink)
{
    if (rect_empty(box))
        return;
    rule(screen, box, box.y, U'╭', U'╮', ink);
    rule(screen, box, box.y + box.height - 1, U'╰', U'╯', ink);
    for (int y = box.y + 1; y < box.y + box.height - 1; y++) {
        screen_put(screen, box.x, y, U'│', ink, 0);
        screen_put(screen, box.x + box.width - 1, y, U'│', ink, 0);
    }
}

void screen_divider(const struct screen *screen, struct rect box, int y)
{
    rule(screen, box, y, U'├', U'┤', INK_BORDER);
}

struct rect screen_title_area(struct rect box, int y)
{
    int margin = box.width < 30 ? 1 : 2;
    return (struct rect){box.x + margin, y, box.width - 2 * margin, 1};
}

void screen_meter(const struct screen *screen, struct rect area, double share, int ink)
{
    int filled = share > 0 ? (int)fmax(1, round(fmin(share, 1) * area.width)) : 0;
    for (int i = 0; i < area.width && area.height > 0; i++)
        screen_put(screen, area.x + i, area.y, i < filled ? U'■' : U'─',
                   i < filled ? ink : INK_BORDER, 0);
}
