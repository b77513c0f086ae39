/* Completion scripts, written from the tables of commands, options and words. */
#include "cli/command.h"

static bool takes_files(enum words words)
{
    return words == WORDS_FILE || words == WORDS_PRESET || words == WORDS_THEME;
}

static void print_words(enum words words)
{
    char name[WORD_TEXT];
    const char *word;
    for (size_t i = 0; (word = words_at(words, i, name)); i++)
        printf("%s%s%s", i ? " " : "", word, words == WORDS_KEY ? "=" : "");
}

static void print_option_names(const struct command *command)
{
    for (int i = 0; i < OPTION_COUNT; i++)
        if (command_takes(command, i))
            printf(" --%s", option_infos[i].name);
}

/* The screen comes last, as the case that matches anything. */
static const struct command *command_in_case_order(size_t index)
{
    return &commands[(index + 1) % command_count];
}

static void bash_offer(enum words words, bool with_commands)
{
    printf("words='");
    print_words(words);
    if (with_commands) {
        putchar(' ');
        print_words(WORDS_COMMAND);
    }
    printf("' files=%s", takes_files(words) ? "yes" : "");
}

static void print_bash(void)
{
    puts("_driftscope() {\n"
         "    local now=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]}\n"
         "    local options words files\n"
         "    # bash splits --option=value at the equals sign.\n"
         "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD-2]}\n"
         "    [[ $now == = ]] && now=\n"
         "    case ${COMP_WORDS[1]}:$((COMP_CWORD > 1)) in");
    for (size_t i = 0; i < command_count; i++) {
        const struct command *command = command_in_case_order(i);
        printf("    %s%s) options='", command->name, command == commands ? "*" : ":1");
        print_option_names(command);
        printf("' ");
        bash_offer(command->words, command == commands);
        puts(" ;;");
    }
    puts("    esac\n"
         "    [[ $now == -* ]] && words=$options files=\n"
         "    [[ $before != -* && ${COMP_WORDS[*]:COMP_CWORD-1:2} == *=* ]] && words= files=\n"
         "    case $before in");
    for (int i = 0; i < OPTION_COUNT; i++) {
        if (!option_infos[i].value)
            continue;
        printf("    --%s) ", option_infos[i].name);
        bash_offer(option_infos[i].words, false);
        puts(" ;;");
    }
    puts("    esac\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$now\"\n"
         "                             [[ $files ]] && compgen -f -- \"$now\")\n"
         "    [[ $files ]] && compopt -o filenames 2>/dev/null\n"
         "    [[ $COMPREPLY == *= ]] && compopt -o nospace 2>/dev/null\n"
         "    return 0\n"
         "}\n"
         "complete -F _driftscope driftscope");
}

/* Inside double quotes, and inside the brackets of an _arguments specification. */
static void zsh_escape(const char *text)
{
    for (; *text; text++)
        printf("%s%c", *text == '[' || *text == ']' || *text == ':' ? "\\" : "", *text);
}

static void zsh_action(enum words words)
{
    if (words == WORDS_ANY) {
        putchar(' ');
        return;
    }
    printf("{compadd %s-- ", words == WORDS_KEY ? "-S '' " : "");
    print_words(words);
    printf("%s}", takes_files(words) ? "; _files" : "");
}

static void zsh_arguments(const struct command *command)
{
    printf("        _arguments");
    for (int i = 0; i < OPTION_COUNT; i++) {
        const struct option_info *option = &option_infos[i];
        if (!command_takes(command, i))
            continue;
        printf(" \\\n            \"%s--%s%s[", option->words == WORDS_KEY ? "*" : "", option->name,
               option->value ? "=" : "");
        zsh_escape(option->help);
        putchar(']');
        if (option->value) {
            printf(":%s:", option->value);
            zsh_action(option->words);
        }
        putchar('"');
    }
    for (size_t i = 0; i < (command->most > 2 ? 1 : command->most); i++) {
        printf(" \\\n            \"%s:operand:", command->most > 2 ? "*" : "");
        zsh_action(command->words);
        putchar('"');
    }
    puts(" ;;");
}

static void print_zsh(void)
{
    puts("#compdef driftscope\n_driftscope() {\n    local -a names=(");
    for (size_t i = 1; i < command_count; i++)
        printf("        \"%s:%s\"\n", commands[i].name, commands[i].summary);
    puts("    )\n"
         "    (( CURRENT == 2 )) && _describe command names\n"
         "    case $words[2]:$((CURRENT > 2)) in");
    for (size_t i = 0; i < command_count; i++) {
        const struct command *command = command_in_case_order(i);
        if (command == commands)
            puts("    *)");
        else
            printf("    %s:1)\n        shift words; (( CURRENT-- ))\n", command->name);
        zsh_arguments(command);
    }
    puts("    esac\n}\n"
         "if [[ $funcstack[1] == _driftscope ]]; then _driftscope \"$@\"; else compdef _driftscope "
         "driftscope; fi");
}

static void fish_condition(const struct command *command)
{
    printf("complete -c driftscope -n '%s__fish_seen_subcommand_from %s",
           command == commands ? "not " : "", command->name);
    if (command == commands)
        print_words(WORDS_COMMAND);
    putchar('\'');
}

static void fish_offer(enum words words)
{
    printf(" %s -a '", takes_files(words) ? "-F" : "-f");
    print_words(words);
    puts("'");
}

static void print_fish(void)
{
    for (const struct command *command = commands; command < commands + command_count; command++) {
        if (command != commands) {
            fish_condition(commands);
            printf(" -a %s -d \"%s\"\n", command->name, command->summary);
        }
        fish_condition(command);
        fish_offer(command->words);
        for (int i = 0; i < OPTION_COUNT; i++) {
            const struct option_info *option = &option_infos[i];
            if (!command_takes(command, i))
                continue;
            fish_condition(command);
            printf(" -l %s -d \"%s\"%s", option->name, option->help, option->value ? " -r" : "\n");
            if (option->value)
                fish_offer(option->words);
        }
    }
}

bool cmd_completions(const struct arguments *arguments, ds_error *error)
{
    static void (*const printers[])(void) = {
        [SHELL_BASH] = print_bash, [SHELL_ZSH] = print_zsh, [SHELL_FISH] = print_fish};
    int shell;
    if (!words_find(WORDS_SHELL, "shell", arguments->operands.words[0], &shell, error))
        return false;
    printers[shell]();
    return true;
}
