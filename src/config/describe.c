#include "config/describe.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/text.h"

enum { NAMES_SHOWN = 4, LONGEST_VALUE = 32 };

char *describe_regression(const struct settings *settings)
{
    const struct table *data = settings->sampler.target->data;
    if (!data)
        return NULL;
    size_t inputs = data->columns - 1;
    const char *kind = inputs > 2 ? "unconstrained regression" : "regression";
    if (!data->names)
        return text_format("%s of column %zu on the %s", kind, data->columns,
                           inputs > 1 ? "others" : "first");
    char *text = text_format("%s of %s on %s", kind, data->names[inputs], data->names[0]);
    for (size_t i = 1; i < inputs; i++)
        if (i + 1 < NAMES_SHOWN || i + 1 == inputs)
            text = text_extend(text, i < NAMES_SHOWN ? ", " : ", ..., ", data->names[i]);
    return text;
}

/* A value too long to read at a glance is cut short. */
static char *extend_by_value(char *text, const struct node *value)
{
    const char *slash = value->table ? strrchr(value->text, '/') : NULL;
    char *written =
        value->count ? node_to_text(value) : alloc_string(slash ? slash + 1 : value->text);
    if (strlen(written) > LONGEST_VALUE) {
        memcpy(written + LONGEST_VALUE - 3, "...", sizeof "...");
        text_sanitise(written);
    }
    text = text_extend(text, " ", written);
    free(written);
    return text;
}

/* NULL stands for the whole value. */
static bool any_differs(struct node *const values[], int count, int lane, const char *part)
{
    const struct node *own = part ? node_get(values[lane], part) : values[lane];
    for (int i = 0; i < count; i++) {
        const struct node *other = part ? node_get(values[i], part) : values[i];
        if (values[i] && !(other && node_equal(own, other)))
            return true;
    }
    return false;
}

static char *name_difference(struct node *const values[], int count, int lane, const char *name)
{
    const struct node *own = values[lane], *type = node_get(own, "type");
    char *text = alloc_string(name);
    if (own->kind != NODE_MAP)
        return extend_by_value(text, own);
    if (type && any_differs(values, count, lane, "type"))
        return extend_by_value(text, type);
    for (size_t i = 0; i < own->count; i++)
        if (any_differs(values, count, lane, own->keys[i]->text))
            text = extend_by_value(text_extend(text, " ", own->keys[i]->text), own->items[i]);
    return text;
}

char *describe_difference(struct settings *const lanes[], int count, int lane,
                          const struct param *param)
{
    struct node *values[MAX_LANES] = {0};
    for (int i = 0; i < count; i++)
        if (!param_idle_reason(param, lanes[i]))
            values[i] = node_get(lanes[i]->given, param->name);
    return values[lane] && any_differs(values, count, lane, NULL)
               ? name_difference(values, count, lane, param->name)
               : NULL;
}
