/* Which part of the plane the pictures show. */
#pragma once

#include <math.h>

#include "frame/frame.h"

/* The union of no windows. */
#define WINDOW_NOTHING ((struct window){INFINITY, -INFINITY, INFINITY, -INFINITY})

struct window window_union(struct window a, struct window b);
struct window window_of_points(const struct point *points, size_t count);
struct window window_scaled(struct window window, double factor);
bool window_holds(struct window window, struct point point);
/* Width over height. */
double window_aspect(struct window window);
/* Widened, or cut down, about its centre until it has this aspect. */
struct window window_fitted(struct window window, double aspect);
struct window window_cropped(struct window window, double aspect);

/* What has been framed so far. The axes move only when they must. Starts zeroed. */
struct framing {
    bool chosen;
    enum zoom_kind zoom;
    int coordinates[2];
    struct window subject;
};

bool framing_stretches(const struct display *display);
/* The window for all lanes. The frame already has their settings and outlines. */
struct window framing_choose(struct framing *framing, struct machine machine, const struct sim *sim,
                             const struct frame *frame, struct frame_request request);
