/* What keys do. One table gives the default keys, their names in the config file and the help. */
#pragma once

#include "base/error.h"

enum verb {
    VERB_PAUSE,
    VERB_STEP,
    VERB_SLOWER,
    VERB_FASTER,
    VERB_RESTART,
    VERB_RESEED,
    VERB_UNDO,
    VERB_H_UP,
    VERB_H_DOWN,
    VERB_TYPE_H,
    VERB_TYPE_FIELD,
    VERB_PREVIOUS_PARAM,
    VERB_NEXT_PARAM,
    VERB_INCREASE,
    VERB_DECREASE,
    VERB_TYPE_VALUE,
    VERB_NEXT_SCHEME,
    VERB_PREVIOUS_SCHEME,
    VERB_NEXT_TARGET,
    VERB_PREVIOUS_TARGET,
    VERB_PROJECTION,
    VERB_GRADIENT,
    VERB_COPY_LANE,
    VERB_CLOSE_LANE,
    VERB_NEXT_LANE,
    VERB_LINK,
    VERB_VIEW,
    VERB_ZOOM,
    VERB_METRIC,
    VERB_AXIS,
    VERB_MAP,
    VERB_NEXT_SCENE,
    VERB_PREVIOUS_SCENE,
    VERB_REPLAY_SCENE,
    VERB_BROWSE,
    VERB_SAVE,
    VERB_OPTIONS,
    VERB_HELP,
    VERB_DISMISS,
    VERB_REDRAW,
    VERB_SUSPEND,
    VERB_QUIT,
    VERB_COUNT,
};

struct verb_info {
    const char *name;
    const char *keys; /* the defaults, apart by spaces */
    const char *help;
    const char *heading; /* of the group that begins here; may be NULL */
};

extern const struct verb_info verbs[VERB_COUNT];

enum { KEYS_PER_VERB = 8, KEY_NAME = 16, KEY_LIST = KEYS_PER_VERB * KEY_NAME };

struct keymap {
    int keys[VERB_COUNT][KEYS_PER_VERB]; /* unused places are 0 */
};

/* From one character, or a name such as "PgDn" or "Ctrl-L" in any case. */
bool key_parse(const char *name, int *key, ds_error *error);
/* Returns `text`. */
const char *key_name(char text[KEY_NAME], int key);

struct keymap keymap_default(void);
/* Takes the key away from whatever had it. False if the verb has no place left. */
bool keymap_bind(struct keymap *keymap, enum verb verb, int key);
/* Gives the arrows to the scenes. */
void keymap_for_clicker(struct keymap *keymap);
/* VERB_COUNT if the key does nothing. */
enum verb keymap_find(const struct keymap *keymap, int key);
/* The names of up to `most` of a verb's keys, apart by spaces. Returns `text`. */
const char *keymap_list(char text[KEY_LIST], const struct keymap *keymap, enum verb verb, int most);
