/* The recent path of a lane's first particle, for the one-chain view. */
#pragma once

#include "frame/frame.h"

/* Without the parts of a step. Released with free. */
struct trail *trail_new(const struct lane *lane);
