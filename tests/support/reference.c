#include "support/reference.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

const struct node *reference_root(void)
{
    static struct node *root;
    ds_error error;
    if (!root)
        assert_ok(root = node_load(SOURCE_DIR "/tests/reference_values.yaml", &error), error);
    return root;
}

void reference_each(const char *kind, void (*check)(const struct node *entry))
{
    const struct node *cases = reference_node(reference_root(), "cases");
    size_t checked = 0;
    for (size_t i = 0; i < cases->count; i++) {
        if (node_is(node_get(cases->items[i], "kind"), kind)) {
            check(cases->items[i]);
            checked++;
        }
    }
    if (!checked)
        fail_msg("no reference case is of kind %s", kind);
}

struct node *reference_find(const struct node *node, const char *path)
{
    char *copy = alloc_string(path), *rest = copy;
    struct node *found = NULL;
    for (const char *part; node && (part = strsep(&rest, ".")); node = found) {
        size_t index = strtoul(part, NULL, 10);
        if (node->kind == NODE_LIST)
            found = index < node->count ? node->items[index] : NULL;
        else
            found = node_get(node, part);
    }
    free(copy);
    return found;
}

struct node *reference_node(const struct node *node, const char *path)
{
    struct node *found = reference_find(node, path);
    if (!found) {
        fail_msg("no %s in the reference entry on line %d", path, node->line);
        abort(); /* not reached, which the static analyser cannot tell */
    }
    return found;
}

const char *reference_text(const struct node *node, const char *path)
{
    return reference_node(node, path)->text;
}

static size_t flatten(const struct node *node, double *values, size_t most)
{
    ds_error error;
    size_t count = 0;
    if (node->kind == NODE_SCALAR) {
        assert_true(most > 0);
        assert_ok(node_real(node, values, &error), error);
        return 1;
    }
    for (size_t i = 0; i < node->count; i++)
        count += flatten(node->items[i], values + count, most - count);
    return count;
}

size_t reference_numbers(const struct node *node, const char *path, double *values, size_t most)
{
    return flatten(reference_node(node, path), values, most);
}

double reference_number(const struct node *node, const char *path)
{
    double value = NAN;
    reference_numbers(node, path, &value, 1);
    return value;
}

double reference_number_or(const struct node *node, const char *path, double otherwise)
{
    const struct node *found = reference_find(node, path);
    return !found || node_is(found, "null") ? otherwise : reference_number(node, path);
}

void reference_expect_all(const struct node *entry, const char *path, const double *got,
                          size_t count)
{
    double *expected = alloc_zeroed(count, sizeof *expected);
    double absolute = reference_number(entry, "tol.abs");
    double relative = reference_number(entry, "tol.rel");
    assert_int_equal(reference_numbers(reference_node(entry, "expect"), path, expected, count),
                     count);
    for (size_t i = 0; i < count; i++)
        if (!(fabs(got[i] - expected[i]) <= absolute + relative * fabs(expected[i])))
            fail_msg("%s: %s[%zu] is %.17g, not %.17g", reference_text(entry, "id"), path, i,
                     got[i], expected[i]);
    free(expected);
}

void reference_expect(const struct node *entry, const char *path, double got)
{
    reference_expect_all(entry, path, &got, 1);
}
