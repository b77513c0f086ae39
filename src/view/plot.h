/* What the frame of the plot shares with its curves. */
#pragma once

#include "view/axes.h"

struct plot {
    struct board board;
    struct axis across, up;
    enum plot_metric metric;
    enum plot_axis axis;
    bool filled; /* a lone curve is the top of an area */
};

struct drawn {
    bool floor, exact, measured;
};

/* The floor, the exact curves and the measured ones, with their letters and signs. */
struct drawn plot_draw_curves(const struct plot *plot);
