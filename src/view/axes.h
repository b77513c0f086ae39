/* Labelled axes for the panes. A logarithmic axis has the log10 of its values in the board. */
#pragma once

#include "view/board.h"
#include "view/ticks.h"

enum scale { SCALE_LINEAR, SCALE_WHOLE, SCALE_LOG, SCALE_PERCENT };

struct axis {
    struct range range;
    enum scale scale;
};

/* Columns kept for the labels of a chart's vertical axis. */
enum { AXIS_GUTTER = 6 };

double axis_position(const struct axis *axis, double value);
/* The board of a chart in `inside`, with its vertical axis labelled in a gutter on the left. */
struct board axes_chart(const struct screen *screen, struct rect inside, const struct axis *across,
                        const struct axis *up);
/* Labels a horizontal axis on row `y`, which is usually a border, between columns of `within`. */
void axes_label_across(const struct board *board, const struct axis *axis, struct rect within,
                       int y);
/* Labels a picture's vertical axis just inside its left edge, with ticks on the border. */
void axes_label_inside(const struct board *board);
