#include "tui/catalogue.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/shipped.h"
#include "base/text.h"
#include "config/ladder.h"
#include "config/params.h"
#include "scheme/stability.h"

static void load_group(struct catalogue *catalogue, bool lessons)
{
    for (const struct shipped_file *file = shipped_presets; file->name; file++) {
        const char *extension = strrchr(file->name, '.');
        if (strcmp(extension, ".yaml") != 0 || (strncmp(file->name, "lesson-", 7) == 0) != lessons)
            continue;
        char *name = text_format("%.*s", (int)(extension - file->name), file->name);
        struct preset *preset = preset_load(name, NULL, 0, NULL);
        free(name);
        if (!preset)
            continue;
        catalogue->presets =
            alloc_resize(catalogue->presets, catalogue->count + 1, sizeof *catalogue->presets);
        catalogue->presets[catalogue->count++] = preset;
    }
}

void catalogue_load(struct catalogue *catalogue)
{
    if (catalogue->presets)
        return;
    load_group(catalogue, true);
    catalogue->lesson_count = catalogue->count;
    load_group(catalogue, false);
}

void catalogue_clear(struct catalogue *catalogue)
{
    for (size_t i = 0; i < catalogue->count; i++)
        preset_free(catalogue->presets[i]);
    free(catalogue->presets);
    *catalogue = (struct catalogue){0};
}

static bool same_value(const struct settings *a, const struct settings *b, const char *key)
{
    struct node *first = settings_value(a, key), *second = settings_value(b, key);
    bool same = first && second ? node_equal(first, second) : first == second;
    node_release(first);
    node_release(second);
    return same;
}

/* The first single-lane preset with this target and set; `count` if there is none. */
static size_t find_target(const struct catalogue *catalogue, const struct settings *settings)
{
    size_t i = catalogue->lesson_count;
    for (; i < catalogue->count; i++) {
        const struct preset *preset = catalogue->presets[i];
        if (preset->lane_count == 1 && same_value(preset->lanes[0], settings, "target") &&
            same_value(preset->lanes[0], settings, "constraint"))
            break;
    }
    return i;
}

const struct preset *catalogue_next_target(const struct catalogue *catalogue,
                                           const struct settings *settings, int direction)
{
    size_t places = catalogue->count + 1, at = find_target(catalogue, settings);
    for (size_t tried = 0; tried < places; tried++) {
        at = (at + (direction > 0 ? 1 : places - 1)) % places;
        if (at < catalogue->count && find_target(catalogue, catalogue->presets[at]->lanes[0]) == at)
            return catalogue->presets[at];
    }
    return NULL;
}

static bool stays_with_the_user(const char *key, bool same_dimension)
{
    static const char *const keys[] = {"scheme", "projection", "seed", "steps", "view", "axis"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(key, keys[i]) == 0)
            return true;
    return same_dimension && strcmp(key, "particles") == 0;
}

struct node *catalogue_target_changes(const struct preset *preset, struct settings *const lanes[],
                                      int lane_count)
{
    const struct settings *wanted = preset->lanes[0];
    bool same_dimension = wanted->sampler.target->dim == lanes[0]->sampler.target->dim;
    struct node *changes = node_new(NODE_MAP);
    for (size_t i = 0; i < param_count; i++)
        if (!stays_with_the_user(params[i].name, same_dimension))
            node_put(changes, params[i].name, node_hold(node_get(wanted->given, params[i].name)));

    /* The preset's h suits its own scheme, and may be far beyond the limit of another. */
    double h = wanted->sampler.h;
    for (int lane = 0; lane < lane_count; lane++) {
        struct settings *kept = settings_with(lanes[lane], changes, NULL);
        if (!kept) {
            node_put(changes, "scheme", settings_value(wanted, "scheme"));
            return changes;
        }
        double limit = stability_limit(&kept->sampler, kept->sampler.target->curvature);
        if (kept->sampler.scheme != wanted->sampler.scheme && limit > 0 && h > 0.8 * limit)
            h = ladder_value(ladder_nearest(limit / 2));
        settings_release(kept);
    }
    node_put(changes, "h", node_number(h));
    return changes;
}
