#include <stdlib.h>

#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"

enum { HELP_COLUMN = 24 };

static void print_entry(const char *dashes, const char *name, const char *value, const char *help)
{
    char entry[WORD_TEXT];
    snprintf(entry, sizeof entry, "%s%s %s", dashes, name, value ? value : "");
    printf("  %-*s", HELP_COLUMN - 2, entry);
    console_wrap(HELP_COLUMN, help);
}

static void print_heading(const char *heading)
{
    putchar('\n');
    console_print(STYLE_BOLD, "%s", heading);
    putchar('\n');
}

static void print_option(const struct option_info *option)
{
    char choices[128] = "";
    if (option->words > WORDS_FIELD)
        words_join(option->words, " or ", choices, sizeof choices);
    char *help = text_format("%s%s%s", option->help, choices[0] ? ": " : "", choices);
    print_entry("--", option->name, option->value, help);
    free(help);
}

void help_print(const struct command *command)
{
    bool screen = command == commands;
    printf("%s.\n", command->summary);
    print_heading("Usage:");
    printf("  driftscope %s%s%s%s\n", command->name, screen ? "" : " ", command->operands,
           command->options ? " [OPTIONS]" : "");
    if (screen)
        puts("  driftscope COMMAND ...");
    putchar('\n');
    console_wrap(0, command->details);
    if (screen)
        print_heading("Commands:");
    for (size_t i = 1; screen && i < command_count; i++)
        print_entry("", commands[i].name, commands[i].operands, commands[i].summary);
    print_heading("Options:");
    for (int i = 0; i < OPTION_COUNT; i++)
        if (command_takes(command, i))
            print_option(&option_infos[i]);
    print_heading("Example:");
    printf("  %s\n", command->example);
}

bool cmd_help(const struct arguments *arguments, ds_error *error)
{
    int index = -1;
    if (arguments->operands.count &&
        !words_find(WORDS_COMMAND, "command", arguments->operands.words[0], &index, error))
        return false;
    help_print(&commands[index + 1]);
    return true;
}
