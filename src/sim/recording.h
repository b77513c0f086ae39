/* State hashes kept along a run, so that a saved session can be checked on another machine. */
#pragma once

#include "sim/sim.h"

/* sim_advance, stopping on the way to note hashes in sim->preset: around actions and at steps
 * fixed in advance, in bounded number. */
bool recording_advance(struct sim *sim, uint64_t steps, ds_error *error);
/* The run so far as a session: `steps` is the present step, whose hash it ends with. */
struct preset *recording_preset(const struct sim *sim);

struct verdict {
    size_t checked;
    bool differs;
    uint64_t last_good_step, first_bad_step; /* the first is meaningless if checked is 0 */
    uint64_t expected, got;
};

/* Recomputes a session. False if it could not be run; a difference is in the verdict. */
bool recording_verify(const struct preset *session, struct machine machine, struct verdict *verdict,
                      ds_error *error);
