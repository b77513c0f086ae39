#include "tui/farewell.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

/* As one word for a POSIX shell, after a space. */
static void write_word(FILE *stream, const char *word)
{
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-=_.,/:@%";
    char *safe = text_format("%s%s", word[0] == '-' ? "./" : "", word);
    text_sanitise(safe);
    const char *quote = safe[strspn(safe, plain)] ? "'" : "";
    fprintf(stream, " %s", quote);
    for (const char *at = safe; *at; at++) {
        if (*at == '\'')
            fputs("'\\'", stream);
        fputc(*at, stream);
    }
    fputs(quote, stream);
    free(safe);
}

static char *keep_session(struct session *session, ds_error *error)
{
    char stamp[32], name[64];
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S",
             localtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    snprintf(name, sizeof name, "session-%s-%ld.yaml", stamp, (long)getpid());
    char *path = file_user_path("XDG_STATE_HOME", ".local/state", name);
    if (!path)
        error_runtime(error, "neither XDG_STATE_HOME nor HOME is set");
    else if (file_make_parents(path, error) && session_save(session, path, error))
        return path;
    free(path);
    return NULL;
}

static void write_preset(FILE *stream, const struct pilot *pilot, const struct tui_options *options)
{
    const char *name = pilot_sim(pilot)->preset->name;
    write_word(stream, name);
    if (pilot->status.scene_count > 0)
        fprintf(stream, " --scene %zu", pilot->status.scene + 1);
    for (size_t i = 0; i < options->override_count && strcmp(name, pilot->opening->name) == 0;
         i++) {
        if (strncmp(options->overrides[i], "steps=", 6) == 0)
            continue;
        fputs(" --set", stream);
        write_word(stream, options->overrides[i]);
    }
}

static void write_commands(FILE *stream, const struct pilot *pilot,
                           const struct tui_options *options, const char *session, bool whole)
{
    for (int headless = 0; headless < 2; headless++) {
        fputs(headless ? "To compute it:     driftscope run" : "To watch it again: driftscope",
              stream);
        if (session)
            write_word(stream, session);
        else
            write_preset(stream, pilot, options);
        if (headless && !whole)
            fprintf(stream, " --set steps=%" PRIu64, pilot_sim(pilot)->step);
        fputc('\n', stream);
    }
}

char *farewell_compose(struct pilot *pilot, const struct tui_options *options)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return NULL;
    if (!session_edited(pilot->session)) {
        write_commands(stream, pilot, options, NULL, false);
    } else if (pilot->saved_path && !session_unsaved(pilot->session)) {
        write_commands(stream, pilot, options, pilot->saved_path, false);
    } else {
        ds_error error;
        char *kept = keep_session(pilot->session, &error);
        if (kept) {
            fputs("The run had unsaved changes, so it has been kept.\n", stream);
            write_commands(stream, pilot, options, kept, true);
        } else {
            fprintf(stream, "The run had unsaved changes, and could not be kept: %s\n",
                    error.message);
        }
        free(kept);
    }
    fclose(stream);
    return text;
}
