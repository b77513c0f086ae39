/* What the pilot's files share among themselves. */
#pragma once

#include "tui/pilot.h"

#define PILOT_KEY(pilot, verb) keymap_list((char[KEY_LIST]){0}, (pilot)->keymap, verb, 1)

/* pilot.c */
/* Brings the status and the camera up to date after the session has changed. */
void pilot_follow(struct pilot *pilot);
void pilot_set_playback(struct pilot *pilot, enum playback playback, bool by_itself);
bool pilot_at_end(const struct pilot *pilot);
/* Call before another run takes this one's place, so that its changes can be kept on quitting. */
void pilot_leave_run(struct pilot *pilot);

/* pilot_play.c */
void pilot_toggle_pause(struct pilot *pilot, struct reply *reply);
void pilot_single_step(struct pilot *pilot, struct reply *reply);
/* Says how far a rewind has come, and pauses once it is there. */
void pilot_tell_rewound(struct pilot *pilot, struct reply *reply);

/* pilot_edit.c */
void pilot_edit(struct pilot *pilot, const struct command *command, struct reply *reply);
/* A lane's largest stable h, as the screen shows it. */
double pilot_step_limit(const struct pilot *pilot, int lane);
/* The lane that an edit of this key goes to, or ALL_LANES. */
int pilot_lane_for(const struct pilot *pilot, const char *key);
/* Applies the action and clears it. A refusal is put in the reply. */
bool pilot_apply(struct pilot *pilot, struct action action, struct reply *reply);
/* The same for a map of changes, in the lanes that edits go to; says what has changed. */
bool pilot_change(struct pilot *pilot, struct action action, struct reply *reply);
/* One notch up or down. `asker` is the key to name in a refusal. */
bool pilot_nudge(struct pilot *pilot, const struct param *param, int direction, enum verb asker,
                 struct reply *reply);

/* pilot_arrows.c */
/* The next parameter that the arrows can choose. Direction 0 keeps the present one if it can. */
const struct param *pilot_next_param(const struct pilot *pilot, int direction);
void pilot_press_arrow(struct pilot *pilot, enum verb verb, struct reply *reply);
void pilot_place_mark(struct pilot *pilot, struct point at, struct reply *reply);

/* pilot_target.c */
void pilot_next_target(struct pilot *pilot, int direction, struct reply *reply);

/* pilot_look.c */
void pilot_look(struct pilot *pilot, const struct command *command, struct reply *reply);
