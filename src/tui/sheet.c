/* Overlays: opening, closing and moving in them, and the browser of lessons and presets. */
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/text.h"
#include "tui/app.h"
#include "view/view.h"

void sheet_add(struct sheet *sheet, char *left, char *right)
{
    sheet->rows = alloc_resize(sheet->rows, sheet->overlay.row_count + 1, sizeof *sheet->rows);
    sheet->rows[sheet->overlay.row_count++] = (struct overlay_row){left, right};
    sheet->overlay.rows = sheet->rows;
}

void sheet_close(struct sheet *sheet)
{
    for (size_t i = 0; i < sheet->overlay.row_count; i++) {
        free((char *)sheet->rows[i].left);
        free((char *)sheet->rows[i].right);
    }
    free(sheet->rows);
    free(sheet->detail);
    *sheet = (struct sheet){0};
}

static void fill_browser(struct app *app)
{
    const struct catalogue *catalogue = &app->catalogue;
    struct sheet *sheet = &app->sheet;
    catalogue_load(&app->catalogue);
    sheet->overlay.title = "Lessons and presets";
    for (size_t i = 0; i < catalogue->count; i++) {
        const struct preset *preset = catalogue->presets[i];
        if (i == 0 || i == catalogue->lesson_count)
            sheet_add(sheet, alloc_string(i < catalogue->lesson_count ? "Lessons" : "Presets"),
                      NULL);
        if ((int)sheet->overlay.row_count == sheet->overlay.selected)
            sheet->detail = alloc_string(preset->lanes[0]->notes);
        sheet_add(sheet, alloc_string(preset->name), alloc_string(preset->lanes[0]->title));
    }
}

static void fill(struct app *app, enum sheet_kind kind, int selected)
{
    struct sheet *sheet = &app->sheet;
    sheet_close(sheet);
    sheet->kind = kind;
    sheet->overlay.selected = selected;
    if (kind == SHEET_HELP)
        help_fill(app);
    else if (kind == SHEET_OPTIONS)
        options_fill(app);
    else
        fill_browser(app);
    sheet->overlay.detail = sheet->detail;
}

void sheet_refresh(struct app *app)
{
    struct overlay before = app->sheet.overlay;
    if (app->sheet.kind != SHEET_NONE)
        fill(app, app->sheet.kind, before.selected);
    app->sheet.overlay.scroll = before.scroll;
}

void sheet_toggle(struct app *app, enum sheet_kind kind)
{
    app->message.text[0] = '\0';
    app->dirty = true;
    if (app->sheet.kind == kind)
        sheet_close(&app->sheet);
    else
        fill(app, kind, kind == SHEET_HELP ? -1 : kind == SHEET_BROWSER);
}

static void move(struct app *app, int by)
{
    struct overlay *overlay = &app->sheet.overlay;
    if (overlay->selected < 0) {
        int limit = view_overlay_scroll_limit(app->terminal.columns, app->terminal.rows, overlay);
        int scroll = (overlay->scroll < limit ? overlay->scroll : limit) + by;
        overlay->scroll = scroll < 0 ? 0 : scroll > limit ? limit : scroll;
        return;
    }
    int chosen = overlay->selected, direction = by > 0 ? 1 : -1;
    for (int row = chosen + direction; by != 0 && row >= 0 && row < (int)overlay->row_count;
         row += direction) {
        if (overlay->rows[row].left && overlay->rows[row].right) {
            chosen = row;
            by -= direction;
        }
    }
    fill(app, app->sheet.kind, chosen);
}

static int distance_of(int key, int page)
{
    enum { WHEEL_LINES = 2, FAR = 10000 };
    const int distances[][2] = {
        {INPUT_UP, -1},         {INPUT_DOWN, 1},         {INPUT_WHEEL_UP, -WHEEL_LINES},
        {INPUT_PAGE_UP, -page}, {INPUT_PAGE_DOWN, page}, {INPUT_WHEEL_DOWN, WHEEL_LINES},
        {INPUT_HOME, -FAR},     {INPUT_END, FAR}};
    for (size_t i = 0; i < COUNT_OF(distances); i++)
        if (distances[i][0] == key)
            return distances[i][1];
    return 0;
}

bool sheet_handle(struct app *app, int key)
{
    struct sheet *sheet = &app->sheet;
    int distance = distance_of(key, app->terminal.rows / 2 + 1);
    bool chooses = key == INPUT_ENTER || key == INPUT_RIGHT;
    app->dirty = true;
    if (distance != 0) {
        move(app, distance);
    } else if (sheet->kind == SHEET_OPTIONS && (chooses || key == INPUT_LEFT || key == ' ')) {
        options_change(app, key == INPUT_LEFT ? -1 : 1);
        sheet_refresh(app);
    } else if (sheet->kind == SHEET_BROWSER && chooses) {
        char *name = alloc_string(sheet->rows[sheet->overlay.selected].left);
        app_send(app, (struct command){.kind = COMMAND_OPEN, .text = name});
        sheet_close(sheet);
    } else if (key == INPUT_ESCAPE || key == INPUT_ENTER) {
        sheet_close(sheet);
    } else {
        return key == INPUT_LEFT || key == INPUT_RIGHT;
    }
    return true;
}
