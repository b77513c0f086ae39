/* The prompt: typing a value, a field or a file name. */
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "tui/app.h"
#include "tui/entry.h"

static void forget_note(struct question *question)
{
    question->note[0] = '\0';
    question->error_column = 0;
}

void question_open(struct app *app, enum asking asking)
{
    struct question *question = &app->question;
    if (asking == ASKING_PATH && app->exporter) {
        app_say(app, TONE_PROBLEM, "%s: %s is still being written", APP_KEY(app, VERB_SAVE),
                app->exported);
        return;
    }
    sheet_close(&app->sheet);
    question->asking = asking;
    question->recalled = 0;
    line_set(&question->line, "");
    forget_note(question);
    app->message.text[0] = '\0';
    if (asking == ASKING_PATH)
        saving_offer_name(app);
}

static void recall(struct question *question, bool older)
{
    const struct history *history = &question->histories[question->asking];
    if (older ? question->recalled == history->count : question->recalled == 0)
        return;
    question->recalled += older ? 1 : (size_t)-1;
    line_set(&question->line, question->recalled ? history->lines[question->recalled - 1] : "");
}

/* Types what all the candidates share, and lists them if there are several. */
static void complete(struct app *app)
{
    struct question *question = &app->question;
    struct line *line = &question->line;
    struct completions found;
    line->cursor = strlen(line->text);
    entry_complete(line->text, app_settings(app), &found);
    if (found.count == 0)
        return;
    size_t shared = strlen(found.words[0]), used = 0;
    for (size_t i = 0; i < found.count; i++) {
        while (strncmp(found.words[0], found.words[i], shared) != 0)
            shared--;
        if (found.count > 1 && used + sizeof found.words[i] + 1 < sizeof question->note)
            used += (size_t)sprintf(question->note + used, "%s ", found.words[i]);
    }
    bool naming = !entry_param(line->text);
    found.words[0][shared] = '\0';
    line_replace(line, found.start, found.words[0]);
    if (found.count == 1 && naming)
        line_replace(line, line->cursor, " ");
}

static void submit(struct app *app)
{
    struct question *question = &app->question;
    const char *text = question->line.text;
    bool blank = text[strspn(text, " ")] == '\0';
    if (!blank)
        history_add(&question->histories[question->asking], text);
    question->recalled = 0;
    if (question->asking == ASKING_PATH) {
        saving_submit(app, false);
    } else if (blank) {
        question->asking = ASKING_NOTHING;
        app_say(app, TONE_PLAIN, "Nothing changed");
    } else {
        struct command command = {
            .kind = question->asking == ASKING_FIELD ? COMMAND_ENTRY : COMMAND_VALUE,
            .verb = question->asking == ASKING_H ? VERB_TYPE_H : VERB_TYPE_VALUE,
            .text = alloc_string(text)};
        question->awaited = app_send(app, command);
    }
}

void question_handle(struct app *app, int key)
{
    struct question *question = &app->question;
    if (key >= INPUT_CLICK)
        return;
    forget_note(question);
    if (key == INPUT_ESCAPE) {
        question->asking = ASKING_NOTHING;
        app_say(app, TONE_PLAIN, "Cancelled");
    } else if (question->asking == ASKING_OVERWRITE) {
        question->asking = ASKING_PATH;
        if (key == 'y' || key == 'Y')
            saving_submit(app, true);
    } else if (key == INPUT_ENTER) {
        submit(app);
    } else if (key == INPUT_UP || key == INPUT_DOWN) {
        recall(question, key == INPUT_UP);
    } else if (key == INPUT_TAB && question->asking == ASKING_FIELD && app->frame) {
        complete(app);
    } else if (key == INPUT_TAB && question->asking == ASKING_PATH && !question->line.text[0]) {
        line_set(&question->line, question->offered);
    } else {
        line_edit(&question->line, key);
    }
}

void question_settle(struct app *app, const struct reply *reply)
{
    struct question *question = &app->question;
    question->awaited = 0;
    app->dirty = app->answering = true;
    if (reply->tone != TONE_PROBLEM) {
        question->asking = ASKING_NOTHING;
        app_say(app, reply->tone, "%s", reply->text);
        return;
    }
    memcpy(question->note, reply->text, sizeof question->note);
    question->error_column = reply->error_column > 0 ? reply->error_column : 1;
}

static void describe(struct question *question, const struct param *param,
                     const struct settings *settings)
{
    struct node *value = settings ? settings_value(settings, param->name) : NULL;
    char *text = value ? node_to_text(value) : NULL;
    snprintf(question->hint, sizeof question->hint, "now %.200s; %s", text ? text : "unset",
             strcmp(param->name, "h") == 0 ? "type 0.05, 5e-2, or 99% of the limit" : param->help);
    free(text);
    node_release(value);
}

const struct prompt *question_prompt(struct app *app)
{
    struct question *question = &app->question;
    const struct param *param = NULL;
    const char *label = "", *usual = "";
    switch (question->asking) {
    case ASKING_NOTHING:
        return NULL;
    case ASKING_H:
    case ASKING_VALUE:
        param = question->asking == ASKING_H ? param_find("h") : app->status.param;
        label = param->name;
        break;
    case ASKING_FIELD:
        param = entry_param(question->line.text);
        label = ":";
        usual = "friction 2, h 99%, potential x^4+y^2; Tab lists the fields";
        break;
    case ASKING_PATH:
        label = "save as";
        usual = question->line.text[0] ? ".yaml .csv .png .svg .pdf .gif .txt" : question->hint;
        snprintf(question->hint, sizeof question->hint,
                 "%s.yaml, or type a name: .csv .png .svg .pdf .gif .txt", question->offered);
        break;
    case ASKING_OVERWRITE:
        label = "overwrite";
        usual = "exists already: y overwrites it";
    }
    if (param)
        describe(question, param, app_settings(app));
    bool confirming = question->asking == ASKING_OVERWRITE;
    question->prompt =
        (struct prompt){.label = label,
                        .text = confirming ? question->path : question->line.text,
                        .hint = question->awaited   ? "working…"
                                : question->note[0] ? question->note
                                : param             ? question->hint
                                                    : usual,
                        .cursor = confirming ? strlen(question->path) : question->line.cursor,
                        .error_column = question->error_column};
    return &question->prompt;
}
