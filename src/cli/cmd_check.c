#include <stdlib.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "view/theme.h"

static void approve(const char *path, const char *kind, size_t count, const char *things)
{
    char *name = alloc_string(path);
    text_sanitise(name);
    printf("%s: ", name);
    console_print(STYLE_GOOD, "ok");
    if (count > 1)
        printf(" (%s, %zu %s)\n", kind, count, things);
    else
        printf(" (%s)\n", kind);
    free(name);
}

static bool check_preset(const char *path, struct node *document, const struct word_list *sets,
                         ds_error *error)
{
    struct preset *preset = preset_resolve(path, document, sets->words, sets->count, error);
    if (!preset)
        return false;
    if (preset->hash_count)
        approve(path, "session", preset->hash_count, "state hashes");
    else if (preset->scene_count)
        approve(path, "lesson", preset->scene_count, "scenes");
    else
        approve(path, "preset", (size_t)preset->lane_count, "lanes");
    preset_free(preset);
    return true;
}

static bool check_file(const char *path, const struct word_list *sets, ds_error *error)
{
    struct theme theme;
    struct node *document = preset_read(path, error);
    if (document && !theme_recognise(document)) {
        bool ok = check_preset(path, document, sets, error);
        node_release(document);
        return ok;
    }
    bool ok = document ? theme_from_node(&theme, path, document, error)
                       : access(path, F_OK) != 0 && theme_load(&theme, path, NULL);
    if (ok)
        approve(path, "theme", 0, NULL);
    node_release(document);
    return ok;
}

bool cmd_check(const struct arguments *arguments, ds_error *error)
{
    const struct word_list *paths = &arguments->operands;
    size_t bad = 0;
    for (size_t i = 0; i < paths->count; i++) {
        if (check_file(paths->words[i], &arguments->given[OPTION_SET], error))
            continue;
        if (paths->count == 1)
            return false;
        bad++;
        fflush(stdout);
        console_complain(error);
    }
    return !bad || error_input(error, "%zu of %zu files %s", bad, paths->count,
                               bad == 1 ? "has a problem" : "have problems");
}
