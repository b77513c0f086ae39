/* Ranges and labelled ticks for the axes of the screen and of figures. */
#pragma once

#include "base/number.h"
#include "frame/frame.h"

struct range {
    double low, high;
};

enum { MAX_TICKS = 16 };

struct tick {
    double value;
    char label[NUMBER_TEXT];
};

struct ticks {
    int count;
    struct tick at[MAX_TICKS]; /* ascending, and within the range */
};

/* At most `most` multiples of 1, 2 or 5 times a power of ten. None if the range is empty. */
struct ticks ticks_linear(struct range range, int most);
/* The same for an axis that counts: whole numbers only, labelled 20k and 3M when large. */
struct ticks ticks_whole(struct range range, int most);
/* Powers of ten, with 3 or with 2 and 5 between them where `most` allows. */
struct ticks ticks_logarithmic(struct range range, int most);

/* From 0 to a round number at or beyond every lane's clock, so that the axis seldom moves. */
struct range range_of_run(const struct frame *frame, enum plot_axis axis);
/* Holds a metric's values, floors and exact curves in all lanes, but stops following a curve that
 * blows up. Never empty, and positive for a logarithmic metric. */
struct range range_of_metric(const struct frame *frame, enum plot_metric metric);
/* The same, but values from before a step may lie above it. */
struct range range_of_metric_since(const struct frame *frame, enum plot_metric metric, double step);
/* How many of a lane's curve points came before it diverged: those that are drawn. */
size_t range_points_shown(const struct lane_frame *lane);
