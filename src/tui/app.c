/* Where each key goes: to the prompt, an overlay, the terminal or the simulation thread. */
#include "tui/app.h"

#include <stdarg.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "tui/paint.h"
#include "view/view.h"

static const double MESSAGE_SECONDS = 3, SECONDS_A_CHARACTER = 0.04;
static const double PATIENCE = 0.015; /* seconds before a key is acknowledged without its reply */
static const double WHEEL_FACTOR = 1.25;

void app_say(struct app *app, enum tone tone, const char *format, ...)
{
    struct message *message = &app->message;
    va_list values;
    va_start(values, format);
    vsnprintf(message->text, sizeof message->text, format, values);
    va_end(values);
    text_sanitise(message->text);
    message->tone = tone;
    message->expiry =
        clock_seconds() + MESSAGE_SECONDS + SECONDS_A_CHARACTER * (double)strlen(message->text);
    app->dirty = app->answering = true;
}

uint64_t app_send(struct app *app, struct command command)
{
    app->acknowledge_at = clock_seconds() + PATIENCE;
    app->awaited_key = app->latest_key;
    return app->awaited = runner_send(app->runner, command);
}

/* The status may be newer than the frame. */
static int shown_lane(const struct app *app)
{
    return app->frame && app->status.lane < app->frame->lane_count ? app->status.lane : 0;
}

const struct settings *app_settings(const struct app *app)
{
    return app->frame ? app->frame->lanes[shown_lane(app)].settings : NULL;
}

enum glyphs app_glyphs(const struct app *app)
{
    const struct preferences *preferences = &app->preferences;
    if (preferences->glyphs != GLYPHS_COUNT)
        return preferences->glyphs;
    return preferences->theme.glyphs > app->terminal.finest ? preferences->theme.glyphs
                                                            : app->terminal.finest;
}

struct ui app_ui(struct app *app)
{
    const struct settings *settings = app_settings(app);
    const struct status *status = &app->status;
    bool mapped = settings && app->map.axis != MAP_OFF && app->map.axis == settings->display.map;
    return (struct ui){
        .glyphs = app_glyphs(app),
        .colour = app->terminal.palette.pair_count > 1,
        .background_colours = app->terminal.palette.background_colours,
        .frugal = app->terminal.link.frugal,
        .cell_aspect = app->preferences.cell_aspect,
        .panes = app->preferences.panes,
        .playback = status->playback,
        .edited = status->edited,
        .linked = status->linked,
        .scene = status->scene,
        .scene_count = status->scene_count,
        .lane = shown_lane(app),
        .param = status->param,
        .part = status->part,
        .message = app->message.text[0] ? app->message.text : NULL,
        .tone = app->message.tone,
        .hint_count = hints_fill(app),
        .hints = app->hints,
        .prompt = question_prompt(app),
        .overlay = app->sheet.kind != SHEET_NONE ? &app->sheet.overlay : NULL,
        .map = mapped ? &app->map : NULL,
    };
}

static void handle_mouse(struct app *app, struct event event)
{
    if (!app->frame || app->sheet.kind != SHEET_NONE)
        return;
    struct ui ui = app_ui(app);
    struct hit hit = view_hit(app->terminal.columns, app->terminal.rows, app->frame, &ui,
                              event.column, event.row);
    struct command command = {.lane = hit.lane, .at = hit.at};
    if (hit.kind == HIT_CLOUD && event.key != INPUT_CLICK) {
        const struct lane_frame *lane = &app->frame->lanes[hit.lane];
        struct window window = lane->raster.window;
        struct point pan = lane->settings->display.pan;
        command.kind = COMMAND_MAGNIFY;
        command.factor = event.key == INPUT_WHEEL_UP ? WHEEL_FACTOR : 1 / WHEEL_FACTOR;
        command.centre = (struct point){(window.left + window.right) / 2 - pan.x,
                                        (window.bottom + window.top) / 2 - pan.y};
        app_send(app, command);
    } else if (hit.kind != HIT_NOTHING && event.key == INPUT_CLICK) {
        command.kind = hit.kind == HIT_CLOUD ? COMMAND_DROP : COMMAND_MARK;
        app_send(app, command);
    }
}

static void suit_background(struct app *app, int background)
{
    struct preferences *preferences = &app->preferences;
    app->terminal.background = background;
    if (preferences->theme.light == (background == INPUT_LIGHT_BACKGROUND))
        return;
    if (!preferences->theme_chosen)
        theme_load(&preferences->theme, preferences->theme.light ? "dark" : "light", NULL);
    paint_use_theme(&app->terminal, &preferences->theme);
    sheet_refresh(app);
}

static void quit(struct app *app)
{
    app->quitting = !app->exporter || app->warned_of_export;
    app->warned_of_export = true;
    if (!app->quitting)
        app_say(app, TONE_PROBLEM, "%s is still being written. %s again gives it up.",
                app->exported, APP_KEY(app, VERB_QUIT));
}

static void perform(struct app *app, enum verb verb)
{
    switch (verb) {
    case VERB_TYPE_H:
        question_open(app, ASKING_H);
        break;
    case VERB_TYPE_VALUE:
        question_open(app, ASKING_VALUE);
        break;
    case VERB_TYPE_FIELD:
        question_open(app, ASKING_FIELD);
        break;
    case VERB_SAVE:
        question_open(app, ASKING_PATH);
        break;
    case VERB_HELP:
        sheet_toggle(app, SHEET_HELP);
        break;
    case VERB_OPTIONS:
        sheet_toggle(app, SHEET_OPTIONS);
        break;
    case VERB_BROWSE:
        sheet_toggle(app, SHEET_BROWSER);
        break;
    case VERB_REDRAW:
        link_forget(&app->terminal.link);
        terminal_reset(&app->terminal);
        app_say(app, TONE_PLAIN, "Redrawn");
        break;
    case VERB_SUSPEND:
        terminal_suspend(&app->terminal, true);
        app_say(app, TONE_PLAIN, "Back from the shell");
        break;
    case VERB_QUIT:
        quit(app);
        break;
    default:
        if (verb == VERB_DISMISS && app->sheet.kind != SHEET_NONE)
            sheet_close(&app->sheet);
        else
            app_send(app, (struct command){.kind = COMMAND_VERB, .verb = verb});
    }
}

void app_handle(struct app *app, struct event event)
{
    app->latest_key = event.key;
    /* Whatever the config file says, there is a way out. */
    enum verb verb = keymap_find(&app->preferences.keymap, event.key);
    if (event.key == INPUT_CONTROL('c'))
        verb = VERB_QUIT;
    bool for_terminal =
        event.key < ' ' && event.key != INPUT_ESCAPE && verb >= VERB_REDRAW && verb != VERB_COUNT;
    if (event.key >= INPUT_DARK_BACKGROUND) {
        suit_background(app, event.key);
    } else if (app->question.asking != ASKING_NOTHING && !for_terminal) {
        question_handle(app, event.key);
    } else if (app->sheet.kind != SHEET_NONE && sheet_handle(app, event.key)) {
        app->message.text[0] = '\0';
    } else if (event.key >= INPUT_CLICK) {
        handle_mouse(app, event);
    } else if (verb == VERB_COUNT) {
        app_say(app, TONE_PROBLEM, "%s does nothing here. %s lists the keys.",
                key_name((char[KEY_NAME]){0}, event.key), APP_KEY(app, VERB_HELP));
    } else {
        perform(app, verb);
    }
    app->answering = true;
    app->dirty |= app->awaited == 0 || app->question.asking != ASKING_NOTHING ||
                  app->sheet.kind != SHEET_NONE;
}
