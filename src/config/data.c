#include "config/data.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/shipped.h"
#include "base/text.h"

/* At 17 digits a number, these stay well within NODE_MAX_BYTES. */
enum { INLINE_MAX_CELLS = 400000 };

typedef struct node *data_rewrite(struct node *data, ds_error *error);

/* Shares every branch that holds no data. */
static struct node *rewrite_tree(struct node *tree, data_rewrite *rewrite, ds_error *error)
{
    struct node *copy = NULL;
    for (size_t i = 0; i < tree->count; i++) {
        struct node *item = tree->items[i];
        bool is_data =
            tree->keys && (node_is(tree->keys[i], "data") || node_is(tree->keys[i], "target.data"));
        if (!is_data && !item->count)
            continue;
        struct node *rewritten =
            is_data ? rewrite(item, error) : rewrite_tree(item, rewrite, error);
        if (!rewritten) {
            node_release(copy);
            return NULL;
        }
        if (rewritten != item) {
            copy = copy ? copy : node_copy(tree);
            copy->items[i] = rewritten;
        }
        node_release(item);
    }
    return copy ? copy : node_hold(tree);
}

static bool is_path(const struct node *data)
{
    return data->kind == NODE_SCALAR && data->text[0];
}

static struct node *table_node(struct table *table, const char *path, const struct node *data,
                               ds_error *error)
{
    if (!table) {
        node_blame(data, "data", error);
        return NULL;
    }
    struct node *node = node_place(node_text(path), data);
    node->kind = NODE_TABLE;
    node->table = table;
    return node;
}

static struct node *read_file(struct node *data, ds_error *error)
{
    if (!is_path(data))
        return node_hold(data);
    const char *slash = data->line && data->origin ? strrchr(data->origin, '/') : NULL;
    char *path = slash && data->text[0] != '/'
                     ? text_format("%.*s/%s", (int)(slash - data->origin), data->origin, data->text)
                     : alloc_string(data->text);
    char *full_path = realpath(path, NULL);
    struct node *node =
        table_node(table_read(path, error), full_path ? full_path : path, data, error);
    free(full_path);
    free(path);
    return node;
}

static struct node *read_shipped(struct node *data, ds_error *error)
{
    for (const struct shipped_file *file = shipped_presets; file->name; file++)
        if (node_is(data, file->name))
            return table_node(table_parse(file->name, file->text, file->size, error), file->name,
                              data, error);
    return node_hold(data);
}

static struct node *write_rows(struct node *data, ds_error *error)
{
    (void)error;
    const struct table *table = data->table;
    if (!table)
        return node_hold(data);
    if (table->rows * table->columns > INLINE_MAX_CELLS)
        return node_text(data->text);
    struct node *rows = node_new(NODE_LIST);
    for (size_t i = 0; i < table->rows; i++)
        node_append(rows, NULL, node_numbers(table->cells + i * table->columns, table->columns));
    return rows;
}

struct node *data_read(struct node *tree, ds_error *error)
{
    return rewrite_tree(tree, read_file, error);
}

struct node *data_read_shipped(struct node *tree, ds_error *error)
{
    return rewrite_tree(tree, read_shipped, error);
}

struct node *data_inline(struct node *tree)
{
    return rewrite_tree(tree, write_rows, NULL);
}
