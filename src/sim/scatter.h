/* The first positions of a lane's particles. */
#pragma once

#include "sim/particles.h"

/* Seeds the streams and draws positions from the start. */
void scatter_particles(struct particles *particles, const struct sampler *sampler,
                       const struct start *start, uint64_t seed, struct machine machine);
/* The size past which a coordinate has diverged: 1e6, or 1000 times the scene's extent. */
double scatter_bound(const struct sampler *sampler, const struct start *start);
