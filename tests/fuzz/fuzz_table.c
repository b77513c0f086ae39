#include <math.h>

#include "base/table.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ds_error error = {0};
    struct table *table = table_parse("fuzz.csv", (const char *)data, size, &error);
    if (!table) {
        check_refusal(&error);
        return 0;
    }
    promise(table->rows > 0 && table->columns > 0, "a table is not empty", "");
    for (size_t i = 0; i < table->rows * table->columns; i++)
        promise(isfinite(table->cells[i]), "cells are finite", "");
    for (size_t i = 0; table->names && i < table->columns; i++)
        promise(!strchr(table->names[i], '\033'), "names are safe to print", "");
    table_release(table);
    return 0;
}
