/* A pair of axes on a page, what is drawn against them, and legends. */
#pragma once

#include "export/lettering.h"
#include "view/ticks.h"

/* Room that labels take to the left of and below the box. */
enum { GRAPH_LEFT = 38, GRAPH_BELOW = 26 };

enum scale { SCALE_LINEAR, SCALE_WHOLE, SCALE_LOGARITHMIC };

struct axis {
    struct range range;
    enum scale scale;
    const char *label; /* NULL also hides the numbers, for an axis shared with a neighbour */
};

struct graph {
    struct page *page;
    struct box box;
    struct axis x, y;
};

/* False for a NaN, and for what a logarithmic axis cannot show. */
bool axis_can_show(struct axis axis, double value);
/* The least range that holds both. Start from an empty one, {INFINITY, -INFINITY}. */
void axis_include(struct axis *axis, double value);
/* Adds this share of the range at both ends, and gives an empty range some width. */
void axis_pad(struct axis *axis, double share);

/* Far points are pulled in to what cairo's fixed-point numbers can hold. */
struct point graph_place(const struct graph *graph, struct point value);
void graph_draw_grid(const struct graph *graph);
/* The frame with its ticks and labels. */
void graph_draw_frame(const struct graph *graph);

/* These leave a gap at each point that cannot be shown. */
void graph_line(const struct graph *graph, const struct point points[], size_t count,
                struct pen pen);
void graph_band(const struct graph *graph, const struct point low[], const struct point high[],
                size_t count, enum ink ink);
/* A sampling floor, with the region under it shaded. */
void graph_floor(const struct graph *graph, const struct point points[], size_t count);
void graph_level(const struct graph *graph, double y, struct pen pen);
/* Centred in the box: why there is nothing to see. */
void graph_notice(const struct graph *graph, const char *text);

/* Series differ by dash as well as by colour. */
struct pen pen_of_series(size_t index);
extern const struct pen pen_of_floor, pen_of_theory;

struct legend_entry {
    const char *label;
    struct pen pen; /* of width 0 for a label alone */
    bool dot;       /* the sample is a dot as wide as the pen, not a line */
};

enum { LEGEND_ROW = 11 };

/* Flows in rows from the top left of `box`, whose height is ignored. Returns the height used. */
double legend_draw(struct page *page, struct box box, const struct legend_entry entries[],
                   size_t count);
