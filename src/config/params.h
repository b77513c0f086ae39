/* The parameter table behind presets, --set, sweeps, keys, help, completions and the manual. */
#pragma once

#include "config/settings.h"

enum param_type { PARAM_REAL, PARAM_COUNT, PARAM_CHOICE, PARAM_TEXT, PARAM_STRUCTURE };
enum param_scope { SCOPE_LANE, SCOPE_RUN };
/* What a change made at the keyboard costs. */
enum param_effect { EFFECT_REDRAW, EFFECT_REPLAN, EFFECT_RESTART };

struct param {
    const char *name;
    enum param_type type;
    enum param_scope scope;
    enum param_effect effect;
    const char *initial; /* the default, as YAML or in words */
    const char *help;    /* one line */
    bool on_panel;       /* the arrow keys can choose it */
};

extern const struct param params[];
extern const size_t param_count;

/* By a key's first part, in any case; NULL if there is none. */
const struct param *param_find(const char *key);
/* The names that a choice takes, from index 0 until NULL. */
const char *param_choice(const struct param *param, size_t index);
/* NULL if the parameter has an effect under these settings, else why not:
 * "this target has no constraint". */
const char *param_idle_reason(const struct param *param, const struct settings *settings);
/* The value one notch up (+1) or down (-1): along the ladder 1, 1.25, 1.6, ... for numbers, and
 * round the names that make sense here for choices. The caller releases it. */
struct node *param_nudge(const struct param *param, const struct settings *settings, int direction,
                         ds_error *error);
