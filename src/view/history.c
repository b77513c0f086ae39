/* The changes made so far, or until there is one, what the preset says to look for. */
#include "view/panes.h"

void history_draw(const struct screen *screen, struct rect box)
{
    if (rect_empty(box))
        return;
    const struct frame *frame = screen->frame;
    const char *notes = screen_lane(screen)->settings->notes;
    bool introduces = !frame->mark_count && *notes;
    struct rect inside = rect_inset(
        phrases_box(screen, box, introduces ? "what to look for" : "history", NULL), 1, 0);
    if (!frame->mark_count) {
        screen_wrap(screen, inside, 0, introduces ? notes : MUTED "no changes yet");
        return;
    }
    const struct mark *end = frame->marks + frame->mark_count;
    int digits = snprintf(NULL, 0, "%.0f", end[-1].position[AXIS_STEPS]);
    for (const struct mark *mark = end - int_min((int)frame->mark_count, inside.height); mark < end;
         mark++) {
        struct rect row = rect_cut_top(&inside, 1);
        rect_cut_left(&row, screen_format(screen, row, ACCENT "%c " MUTED "%s%*.0f%s", mark->symbol,
                                          row.width > 40 ? " step " : "", digits,
                                          mark->position[AXIS_STEPS], row.width > 40 ? "  " : " "));
        if (frame->lane_count > 1 && mark->lane != ALL_LANES)
            rect_cut_left(&row, screen_format(screen, row, "%s%c ", lane_style(mark->lane),
                                              'A' + mark->lane));
        screen_format(screen, row, "%s%s", mark + 1 == end ? STRONG : PLAIN, mark->text);
    }
}
