#include <stdlib.h>
#include <string.h>

#include "api/api.h"
#include "base/alloc.h"
#include "base/text.h"
#include "config/params.h"

const char *ds_version(void)
{
    return DS_VERSION;
}

/* Takes over `document`, which may be NULL. */
static ds_config *config_from(const char *name, struct node *document, ds_error *error)
{
    struct preset *preset = document ? preset_resolve(name, document, NULL, 0, error) : NULL;
    if (!preset) {
        node_release(document);
        return NULL;
    }
    ds_config config = {.name = alloc_string(name),
                        .document = document,
                        .overrides = node_new(NODE_LIST),
                        .preset = preset,
                        .isa = isa_best()};
    return alloc_copy(&config, 1, sizeof config);
}

ds_config *ds_config_new(void)
{
    return ds_config_parse("target: {type: gaussian, dim: 2}", NULL);
}

ds_config *ds_config_load(const char *name, ds_error *error)
{
    WITH_DECIMAL_POINT;
    return config_from(name, preset_read(name, error), error);
}

ds_config *ds_config_parse(const char *yaml, ds_error *error)
{
    WITH_DECIMAL_POINT;
    return config_from("preset", node_parse("preset", yaml, strlen(yaml), error), error);
}

void ds_config_free(ds_config *config)
{
    if (!config)
        return;
    node_release(config->overrides);
    preset_free(config->preset);
    node_release(config->document);
    free(config->name);
    free(config);
}

/* The index of the override that `change` makes idle, or the count. Only the latest of its
 * parameter can go, as others may have built on an earlier one; and a map without a type builds on
 * it too. */
static size_t superseded(const struct node *overrides, const struct node *change)
{
    const struct node *key = change->keys[0], *value = change->items[0];
    if (value->kind == NODE_MAP && !node_get(value, "type"))
        return overrides->count;
    for (size_t i = overrides->count; i-- > 0;) {
        const struct node *earlier = overrides->items[i]->keys[0];
        if (param_find(earlier->text) == param_find(key->text))
            return node_is(earlier, key->text) ? i : overrides->count;
    }
    return overrides->count;
}

/* What is superseded is dropped, so that setting a key in a loop does not pile up. */
bool ds_config_set(ds_config *config, const char *name, const char *value, ds_error *error)
{
    WITH_DECIMAL_POINT;
    struct node *added = node_new(NODE_LIST), *overrides = node_new(NODE_LIST);
    char *text = text_format("%s=%s", name, value);
    struct preset *preset = NULL;
    if (overrides_add(added, (const char *const[]){text}, 1, error)) {
        size_t dropped = superseded(config->overrides, added->items[0]);
        for (size_t i = 0; i < config->overrides->count; i++)
            if (i != dropped)
                node_append(overrides, NULL, node_hold(config->overrides->items[i]));
        node_append(overrides, NULL, node_hold(added->items[0]));
        preset = preset_override(config->name, config->document, overrides, error);
    }
    free(text);
    node_release(added);
    node_release(preset ? config->overrides : overrides);
    if (!preset)
        return false;
    preset_free(config->preset);
    config->preset = preset;
    config->overrides = overrides;
    return true;
}

bool ds_config_set_number(ds_config *config, const char *name, double value, ds_error *error)
{
    char text[NUMBER_TEXT];
    return ds_config_set(config, name, number_exact(text, value), error);
}

bool ds_config_set_threads(ds_config *config, int threads, ds_error *error)
{
    if (threads < 0 || threads > 1024)
        return error_input(error, "threads must be from 1 to 1024, or 0 for every core");
    config->threads = threads;
    return true;
}

bool ds_config_set_isa(ds_config *config, const char *isa, ds_error *error)
{
    for (int i = (int)isa_best(); i >= 0; i--) {
        if (!isa || text_same_name(isa, isa_names[i])) {
            config->isa = (enum isa)i;
            return true;
        }
    }
    return error_input(error, "this processor has no instruction set '%s'; its widest is %s", isa,
                       isa_names[isa_best()]);
}
