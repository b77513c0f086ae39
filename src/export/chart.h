/* A line chart as a PNG, SVG or PDF file, by the path's extension. */
#pragma once

#include "view/theme.h"

/* A NaN is a gap. `low` and `high` bound a band and may be NULL. */
struct series {
    const char *label;
    size_t count;
    const double *x, *y, *low, *high;
    /* NULL, or the series of the same chart whose exact values these are. */
    const struct series *exact_of;
};

struct chart {
    const char *title, *x_label, *y_label;
    bool log_x, log_y;
    size_t series_count;
    const struct series *series;
    double floor; /* drawn as the sampling floor; NaN for none */
};

bool chart_check_path(const char *path, ds_error *error);
/* A NULL theme stands for the one made for paper. */
bool chart_save(const struct chart *chart, const struct theme *theme, const char *path,
                ds_error *error);
