#include "base/table.h"

#include <stdlib.h>

#include "base/alloc.h"

struct table *table_new(size_t rows, size_t columns, ds_error *error)
{
    size_t count;
    double *cells = NULL;
    if (!__builtin_mul_overflow(rows, columns, &count))
        cells = calloc(count ? count : 1, sizeof *cells);
    if (!cells) {
        error_input(error, "a table of %zu rows and %zu columns does not fit in memory", rows,
                    columns);
        return NULL;
    }
    struct table *table = alloc_zeroed(1, sizeof *table);
    atomic_init(&table->holders, 1);
    table->rows = rows;
    table->columns = columns;
    table->cells = cells;
    return table;
}

struct table *table_hold(struct table *table)
{
    if (table)
        holders_add(&table->holders);
    return table;
}

void table_release(struct table *table)
{
    if (!table || !holders_drop(&table->holders))
        return;
    for (size_t i = 0; table->names && i < table->columns; i++)
        free(table->names[i]);
    free(table->names);
    free(table->cells);
    free(table);
}
