#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/command.h"
#include "tui/tui.h"

/* A first word that is neither a command nor a preset may be a slip for either. */
static void suggest_command(const char *typed, ds_error *error)
{
    struct suggestion suggestion = {.typed = typed};
    char name[WORD_TEXT];
    const char *preset;
    if (access(typed, F_OK) == 0 || strpbrk(typed, "./"))
        return;
    for (size_t i = 1; i < command_count; i++)
        suggestion_offer(&suggestion, commands[i].name);
    const char *command = suggestion.best;
    for (size_t i = 0; (preset = words_at(WORDS_PRESET, i, name)); i++)
        suggestion_offer(&suggestion, preset);
    if (command && command == suggestion.best)
        error_input(error, "'%s' is not a command or a preset; did you mean '%s'?", typed, command);
}

bool cmd_screen(const struct arguments *arguments, ds_error *error)
{
    const struct word_list *sets = &arguments->given[OPTION_SET];
    struct preset *preset =
        preset_load(arguments_preset_name(arguments), sets->words, sets->count, error);
    if (!preset) {
        suggest_command(arguments_preset_name(arguments), error);
        return false;
    }
    char name[WORD_TEXT], *farewell = NULL;
    struct tui_options options = {
        .theme = arguments_text(arguments, OPTION_THEME),
        .paused = arguments_text(arguments, OPTION_PAUSED),
        .clicker = arguments_text(arguments, OPTION_CLICKER),
        .overrides = sets->words,
        .override_count = sets->count,
    };
    if (arguments_text(arguments, OPTION_GLYPHS))
        options.glyphs =
            words_at(WORDS_GLYPHS, (size_t)arguments_choice(arguments, OPTION_GLYPHS), name);
    bool ok = arguments_scene_index(arguments, preset, &options.scene, error) &&
              tui_run(preset, arguments->machine, &options, &farewell, error);
    if (farewell && farewell[0])
        printf("%s%s", farewell, farewell[strlen(farewell) - 1] == '\n' ? "" : "\n");
    free(farewell);
    preset_free(preset);
    return ok;
}
