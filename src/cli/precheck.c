#include "cli/precheck.h"

#include <unistd.h>

#include "base/file.h"
#include "sim/particles.h"

static bool lanes_fit(void *error, struct settings *const lanes[], int count)
{
    const struct settings *largest = lanes[0];
    double bytes = 0;
    for (int i = 0; i < count; i++) {
        const struct sampler *sampler = &lanes[i]->sampler;
        bytes += particles_bytes_for(lanes[i]->particles, sampler->target->dim, sampler->scheme);
        largest = lanes[i]->particles > largest->particles ? lanes[i] : largest;
    }
    if (particles_check_memory(bytes, largest->particles, error))
        return true;
    if (count > 1)
        error_prefix(error, "%d lanes of ", count);
    return node_blame(node_get(largest->given, "particles"), NULL, error);
}

bool precheck_memory(const struct preset *preset, ds_error *error)
{
    return preset_visit(preset, lanes_fit, error);
}

/* Shipped data has a bare name, and no file. */
static bool lanes_spare(void *path, struct settings *const lanes[], int count)
{
    for (int i = 0; i < count; i++) {
        const struct node *data = node_get(node_get(lanes[i]->given, "target"), "data");
        if (data && data->text[0] == '/' && file_same(data->text, path))
            return false;
    }
    return true;
}

/* What else the command uses the file of this option for, or NULL. A session may be saved over
 * itself, which only renews its hashes. */
static const char *other_use(const struct arguments *arguments, const struct preset *preset,
                             enum option_id option)
{
    const char *path = arguments_text(arguments, option);
    const char *session = arguments_text(arguments, OPTION_SAVE);
    bool renews =
        option == OPTION_SAVE && preset->hash_count && !arguments->given[OPTION_SET].count;
    if (!renews && access(preset->name, F_OK) == 0 && file_same(preset->name, path))
        return "the preset";
    if (option != OPTION_SAVE && session && file_same(session, path))
        return "the file of --save";
    return preset_visit(preset, lanes_spare, (void *)path) ? NULL : "the regression's data";
}

bool precheck_outputs(const struct arguments *arguments, const struct preset *preset,
                      ds_error *error)
{
    for (int option = 0; option < OPTION_COUNT; option++) {
        const char *path = arguments_text(arguments, option);
        const char *use = path && option_infos[option].words == WORDS_FILE
                              ? other_use(arguments, preset, option)
                              : NULL;
        if (use)
            return error_input(error, "--%s: %s is %s, which would be lost; choose another name",
                               option_infos[option].name, path, use);
    }
    return true;
}
