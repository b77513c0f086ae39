/* The stability map: short runs over a grid of h and one other parameter. */
#pragma once

#include "base/machine.h"
#include "config/action.h"

enum { SURVEY_COLUMNS = 24, SURVEY_ROWS = 9 };

enum cell_state { CELL_PENDING, CELL_SETTLED, CELL_STUCK, CELL_DIVERGED, CELL_MEANINGLESS };

struct survey_cell {
    enum cell_state state;
    double w2; /* at the end of the short run; NaN if there is none */
};

/* A plain value. Rows and columns ascend along the parameter ladder, and slide when the mark
 * reaches an edge. */
struct survey_map {
    enum map_axis axis;
    const char *key; /* the preset key of the rows: "friction", "lambda" or "target.dim" */
    double h[SURVEY_COLUMNS], values[SURVEY_ROWS];
    double limits[SURVEY_ROWS]; /* the predicted boundary; infinite or NaN where there is none */
    struct survey_cell cells[SURVEY_ROWS][SURVEY_COLUMNS];
    uint64_t particles, steps; /* behind each cell; runs past the limit get longer to fail in */
    /* Final W2 against h at the present setting, its floor, and the fitted order of bias. */
    double bias[SURVEY_COLUMNS], bias_floor, bias_order;
    bool bias_is_exact;    /* from the scheme's stationary law instead of particles */
    const char *bias_note; /* static text: why bias_order is NaN; NULL if it is not */
};

/* The cell nearest to a lane's settings. */
void survey_mark(const struct survey_map *map, const struct settings *settings, int *column,
                 int *row);

/* NULL if a map on this axis means something under these settings, else why not. */
const char *survey_idle_reason(enum map_axis axis, const struct settings *settings);

/* For one thread at a time. */
struct survey *survey_new(struct machine machine);
void survey_free(struct survey *survey);
/* Follows a lane's settings, keeping the cells that are still right. */
void survey_follow(struct survey *survey, struct settings *settings);
/* Does a few milliseconds of work. False once nothing is left to do. */
bool survey_work(struct survey *survey);
const struct survey_map *survey_map(const struct survey *survey);
