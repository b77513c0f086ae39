#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/text.h"
#include "sim/api.h"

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
    ds_config config = {
        .name = alloc_string(name), .document = document, .preset = preset, .isa = isa_best()};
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
    for (size_t i = 0; i < config->override_count; i++)
        free(config->overrides[i]);
    free(config->overrides);
    preset_free(config->preset);
    node_release(config->document);
    free(config->name);
    free(config);
}

/* An earlier value of the same key is dropped, so that setting one in a loop does not pile up. */
bool ds_config_set(ds_config *config, const char *name, const char *value, ds_error *error)
{
    WITH_DECIMAL_POINT;
    char **overrides = alloc_zeroed(config->override_count + 1, sizeof *overrides);
    char *added = text_format("%s=%s", name, value), *replaced = NULL;
    size_t count = 0;
    for (size_t i = 0; i < config->override_count; i++) {
        if (!replaced && value[0] != '{' &&
            strncmp(config->overrides[i], added, strlen(name) + 1) == 0)
            replaced = config->overrides[i];
        else
            overrides[count++] = config->overrides[i];
    }
    overrides[count++] = added;
    struct preset *preset = preset_resolve(config->name, config->document,
                                           (const char *const *)overrides, count, error);
    free(preset ? replaced : added);
    free(preset ? config->overrides : overrides);
    if (!preset)
        return false;
    preset_free(config->preset);
    config->preset = preset;
    config->overrides = overrides;
    config->override_count = count;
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
