/* The shipped presets, as the browser lists them and as `t` goes round their targets. */
#pragma once

#include "config/preset.h"

struct catalogue {
    size_t count, lesson_count; /* the lessons come first */
    struct preset **presets;
};

/* Does nothing if it is loaded already. Starts zeroed. */
void catalogue_load(struct catalogue *catalogue);
void catalogue_clear(struct catalogue *catalogue);

/* The preset with the target and set that follow those of `settings` in that direction. */
const struct preset *catalogue_next_target(const struct catalogue *catalogue,
                                           const struct settings *settings, int direction);
/* The changes that carry lanes over to a preset's target, for the caller to release. They keep
 * their schemes if each has a meaning there. */
struct node *catalogue_target_changes(const struct preset *preset, struct settings *const lanes[],
                                      int lane_count);
