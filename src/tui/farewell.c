#include "tui/farewell.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "sim/recording.h"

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

/* Saves the run in the state folder and says so. Returns the path, or NULL. */
static char *keep_run(FILE *stream, const struct preset *run, bool earlier)
{
    char stamp[32], name[80];
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S",
             localtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    snprintf(name, sizeof name, "session-%s-%ld%s.yaml", stamp, (long)getpid(),
             earlier ? "-earlier" : "");
    char *path = file_user_path("XDG_STATE_HOME", ".local/state", name);
    ds_error error;
    fprintf(stream, "%s run had unsaved changes, ", earlier ? "An earlier" : "The");
    if (!path) {
        error_runtime(&error, "neither XDG_STATE_HOME nor HOME is set");
    } else if (file_make_parents(path, &error) && preset_save(run, path, &error)) {
        fputs(earlier ? "so it has been kept as\n" : "so it has been kept.\n", stream);
        return path;
    }
    fprintf(stream, "and could not be kept: %s\n", error.message);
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
    bool left = pilot->left && pilot->left_run != session_run_id(pilot->session);
    char *earlier = left ? keep_run(stream, pilot->left, true) : NULL;
    if (earlier) {
        write_word(stream, earlier);
        fputc('\n', stream);
    }
    free(earlier);
    if (!session_edited(pilot->session)) {
        write_commands(stream, pilot, options, NULL, false);
    } else if (pilot->saved_path && !session_unsaved(pilot->session)) {
        write_commands(stream, pilot, options, pilot->saved_path, false);
    } else {
        struct preset *run = recording_preset(pilot_sim(pilot));
        char *kept = keep_run(stream, run, false);
        if (kept)
            write_commands(stream, pilot, options, kept, true);
        preset_free(run);
        free(kept);
    }
    fclose(stream);
    return text;
}
