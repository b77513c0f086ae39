#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/precheck.h"
#include "cli/sweep.h"
#include "export/csv.h"
#include "measure/experiment.h"

int sweep_find(const struct sweep *sweep, const char *key)
{
    for (size_t i = 0; i < sweep->variation_count; i++)
        if (text_same_name(sweep->variations[i].key, key))
            return (int)i;
    return -1;
}

size_t sweep_digit(const struct sweep *sweep, size_t combination, size_t variation)
{
    for (size_t i = sweep->variation_count - 1; i > variation; i--)
        combination /= sweep->variations[i].count;
    return combination % sweep->variations[variation].count;
}

bool sweep_blame(const struct sweep *sweep, size_t combination, ds_error *error)
{
    for (size_t i = sweep->variation_count; i-- > 0;) {
        char *label = variation_label(&sweep->variations[i], sweep_digit(sweep, combination, i));
        error_prefix(error, "%s%.40s=%.40s%s", i ? "" : "with ", sweep->variations[i].key, label,
                     i + 1 < sweep->variation_count ? ", " : ": ");
        free(label);
    }
    return false;
}

static bool add_varied(struct node *overrides, const struct variation *variation, size_t index,
                       ds_error *error)
{
    struct node *value = variation_value(variation, index);
    char *yaml = node_to_text(value), *text = text_format("%s=%s", variation->key, yaml);
    bool ok = overrides_add(overrides, (const char *const[]){text}, 1, error);
    free(text);
    free(yaml);
    node_release(value);
    return ok;
}

struct preset *sweep_preset(const struct sweep *sweep, size_t combination, ds_error *error)
{
    struct node *overrides = node_copy(sweep->sets);
    bool ok = true;
    for (size_t i = 0; ok && i < sweep->variation_count; i++)
        ok =
            add_varied(overrides, &sweep->variations[i], sweep_digit(sweep, combination, i), error);
    struct preset *preset = ok ? preset_override(arguments_preset_name(sweep->arguments),
                                                 sweep->document, overrides, error)
                               : NULL;
    node_release(overrides);
    if (!preset && strncmp(error->message, "--set: ", 7) == 0) /* it may as well be --vary */
        error_input(error, "%s", error->message + 7);
    if (!preset)
        sweep_blame(sweep, combination, error);
    return arguments_scene(sweep->arguments, preset, error);
}

static bool read_variations(struct sweep *sweep, ds_error *error)
{
    const struct word_list *given = &sweep->arguments->given[OPTION_VARY];
    double combinations = 1;
    if (!given->count)
        return error_input(error, "sweep needs --vary, as in: %s",
                           sweep->arguments->command->example);
    if (given->count > MOST_VARIATIONS)
        return error_input(error, "--vary: at most %d keys can be varied", MOST_VARIATIONS);
    for (size_t i = 0; i < given->count; i++) {
        struct variation *variation = &sweep->variations[sweep->variation_count++];
        if (!variation_parse(variation, given->words[i], error))
            return false;
        if (sweep_find(sweep, variation->key) != (int)i)
            return error_input(error, "--vary: %s is varied twice; put its values in one list",
                               variation->key);
        combinations *= (double)variation->count;
    }
    if (combinations > SWEEP_LIMIT)
        return error_input(error, "--vary: %.15g combinations are more than the limit of a million",
                           combinations);
    sweep->combinations = (size_t)combinations;
    return true;
}

static bool read_shard(struct sweep *sweep, ds_error *error)
{
    const char *text = arguments_text(sweep->arguments, OPTION_SHARD);
    char *copy = alloc_string(text ? text : "1/1"), *parts = copy;
    const char *part = strsep(&parts, "/");
    bool ok = parts && number_parse_count(part, &sweep->shard, NULL) &&
              number_parse_count(parts, &sweep->shards, NULL) && sweep->shard >= 1 &&
              sweep->shard <= sweep->shards;
    free(copy);
    sweep->shard--;
    return ok ||
           error_input(error, "--shard: expected I/N with I from 1 to N, as in 2/8, not '%.60s'",
                       text);
}

static bool read_results(struct sweep *sweep, ds_error *error)
{
    const struct arguments *arguments = sweep->arguments;
    const char *plotted = arguments_text(arguments, OPTION_PLOT);
    sweep->format = arguments_choice(arguments, OPTION_FORMAT);
    sweep->plotted = field_find(plotted ? plotted : "w2", error);
    if (!sweep->plotted)
        return false;
    sweep->measures = sweep->format == FORMAT_TABLE ? MEASURE_MOMENTS | MEASURE_W2 | MEASURE_SHARES
                                                    : CSV_MEASURES;
    sweep->measures |= sweep->plotted->needs | arguments_extras(arguments);
    sweep->every = EXPERIMENT_DEFAULT_EVERY;
    return arguments_count(arguments, OPTION_EVERY, 0, EXPERIMENT_DEFAULT_EVERY - 1, &sweep->every,
                           error);
}

/* Returns how many values its particles hold. */
static double take_stock(struct sweep *sweep, const struct preset *preset)
{
    int lanes = preset->lane_count;
    double values = 0;
    for (int i = 0; i < preset->lane_count; i++) {
        const struct settings *lane = preset->lanes[i];
        bool has_set = strcmp(lane->constraint_type, "none") != 0;
        values += (double)lane->particles * lane->sampler.target->dim;
        sweep->has_set |= has_set;
        sweep->has_theory |= !has_set && lane->sampler.target->components == 1;
    }
    for (size_t i = 0; i < preset->timeline.count && lanes < MAX_LANES; i++)
        lanes += preset->timeline.actions[i].kind == ACTION_COPY_LANE;
    sweep->most_lanes = lanes > sweep->most_lanes ? lanes : sweep->most_lanes;
    return values;
}

/* A seed cannot clash with another key, so each is tried once and not in every combination. */
static bool needs_check(const struct sweep *sweep, size_t combination, int seed)
{
    if (seed < 0 || sweep_digit(sweep, combination, (size_t)seed) == 0)
        return true;
    for (size_t i = 0; i < sweep->variation_count; i++)
        if ((int)i != seed && sweep_digit(sweep, combination, i) != 0)
            return false;
    return sweep->variations[seed].list ||
           sweep_digit(sweep, combination, (size_t)seed) == sweep->variations[seed].count - 1;
}

static bool check_combinations(struct sweep *sweep, ds_error *error)
{
    struct progress progress = progress_start("Checking");
    int seed = sweep_find(sweep, "seed");
    bool ok = true;
    for (size_t i = 0; ok && i < sweep->combinations; i++) {
        if (!needs_check(sweep, i, seed))
            continue;
        struct preset *preset = sweep_preset(sweep, i, error);
        if (preset)
            sweep->most_values = fmax(take_stock(sweep, preset), sweep->most_values);
        ok = preset && (precheck_memory(preset, error) || sweep_blame(sweep, i, error)) &&
             (progress_update(&progress, (double)i / (double)sweep->combinations) ||
              error_runtime(error, "interrupted before the first run"));
        preset_free(preset);
    }
    progress_hide(&progress);
    return ok;
}

bool sweep_plan(struct sweep *sweep, const struct arguments *arguments, ds_error *error)
{
    *sweep = (struct sweep){.arguments = arguments, .sets = node_new(NODE_LIST)};
    const struct word_list *sets = &arguments->given[OPTION_SET];
    if (!read_variations(sweep, error) || !read_shard(sweep, error) || !read_results(sweep, error))
        return false;
    sweep->document = preset_read(arguments_preset_name(arguments), error);
    return sweep->document && overrides_add(sweep->sets, sets->words, sets->count, error) &&
           check_combinations(sweep, error);
}

void sweep_clear(struct sweep *sweep)
{
    for (size_t i = 0; i < sweep->variation_count; i++)
        variation_clear(&sweep->variations[i]);
    node_release(sweep->document);
    node_release(sweep->sets);
}
