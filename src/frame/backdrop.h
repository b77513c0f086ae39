/* The outlines behind a lane. They cost far more than a frame, so they are kept and shared. */
#pragma once

#include "frame/frame.h"

/* Starts zeroed. */
struct backdrop {
    struct settings *settings; /* what the outlines are of */
    double kappa;
    struct outline *hard, *pursued;
};

/* Brings `backdrop`, which is one of `all`, up to date. False if it was on other coordinates. */
bool backdrop_follow(struct backdrop *backdrop, const struct backdrop *all, size_t count,
                     struct machine machine, const struct lane *lane);
void backdrop_clear(struct backdrop *backdrop);
