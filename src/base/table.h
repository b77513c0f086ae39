/* An immutable table of numbers, and its reader for CSV files as people save them. */
#pragma once

#include <stdatomic.h>

#include "base/error.h"

struct table {
    atomic_int holders;
    size_t rows, columns;
    double *cells; /* row by row */
    char **names;  /* of the columns; NULL without a header */
};

/* Zeroed cells, for the caller to fill before sharing the table. */
struct table *table_new(size_t rows, size_t columns, ds_error *error);
struct table *table_read(const char *path, ds_error *error);
/* `name` is what messages call the text. */
struct table *table_parse(const char *name, const char *text, size_t size, ds_error *error);
struct table *table_hold(struct table *table);
void table_release(struct table *table);
