/* Commands that change a sampler or the lanes. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/number.h"
#include "base/text.h"
#include "tui/entry.h"
#include "tui/pilot_parts.h"

double pilot_step_limit(const struct pilot *pilot, int lane)
{
    struct reading *reading = probe_read(pilot->probe, &pilot_sim(pilot)->lanes[lane], 0);
    double limit = reading_report(reading)->stability_limit;
    reading_free(reading);
    return limit;
}

bool pilot_apply(struct pilot *pilot, struct action action, struct reply *reply)
{
    ds_error error;
    bool applied = session_apply(pilot->session, &action, &error);
    action_clear(&action);
    if (applied)
        pilot_follow(pilot);
    else
        reply_say(reply, TONE_PROBLEM, "%s", error.message);
    return applied;
}

int pilot_lane_for(const struct pilot *pilot, const char *key)
{
    const struct param *param = param_find(key);
    bool own = text_same_name(key, "scheme") || text_same_name(key, "projection");
    if (pilot_sim(pilot)->lane_count == 1 || (param && param->scope == SCOPE_RUN) ||
        (pilot->status.linked && !own))
        return ALL_LANES;
    return pilot->status.lane;
}

/* For the caller to free. */
static char *value_in_words(const struct settings *settings, const char *key)
{
    struct node *value = settings_value(settings, key);
    char *text = value ? node_to_text(value) : alloc_string("none");
    node_release(value);
    return text;
}

static void add_consequence(const struct pilot *pilot, const char *key, struct reply *reply)
{
    const struct settings *settings = pilot_settings(pilot);
    const struct param *param = param_find(key);
    const char *idle = param ? param_idle_reason(param, settings) : NULL;
    double share = text_same_name(key, "h")
                       ? settings->sampler.h / pilot_step_limit(pilot, pilot->status.lane)
                       : NAN;
    if (idle)
        reply_say(reply, TONE_PLAIN, "%s, but %s", reply->text, idle);
    else if (share >= 0.01 && share < 100)
        reply_say(reply, TONE_PLAIN, "%s, %.0f%% of the limit", reply->text, 100 * share);
    else if (text_same_name(key, "speed"))
        reply_say(reply, TONE_PLAIN, "%s steps a second", reply->text);
}

bool pilot_change(struct pilot *pilot, struct action action, struct reply *reply)
{
    enum { SHORT_VALUE = 24 };
    char *key = alloc_string(action.changes->keys[0]->text);
    char *before = value_in_words(pilot_settings(pilot), key);
    uint64_t run = session_run_id(pilot->session);
    int lane = action.lane = pilot_lane_for(pilot, key);
    bool applied = pilot_apply(pilot, action, reply);
    if (applied) {
        char *after = value_in_words(pilot_settings(pilot), key);
        if (strlen(before) > SHORT_VALUE || strcmp(before, after) == 0)
            reply_say(reply, TONE_PLAIN, "%s is %s", key, after);
        else
            reply_say(reply, TONE_PLAIN, "%s %s → %s", key, before, after);
        free(after);
        add_consequence(pilot, key, reply);
        if (lane != ALL_LANES)
            reply_say(reply, TONE_PLAIN, "Lane %c: %s", 'A' + lane, reply->text);
        if (run != session_run_id(pilot->session))
            reply_say(reply, TONE_PLAIN, "%s; restarted", reply->text);
    }
    free(before);
    free(key);
    return applied;
}

bool pilot_nudge(struct pilot *pilot, const struct param *param, int direction, enum verb asker,
                 struct reply *reply)
{
    ds_error error;
    const char *idle = param_idle_reason(param, pilot_settings(pilot));
    struct node *value = idle ? NULL : param_nudge(param, pilot_settings(pilot), direction, &error);
    if (value)
        return pilot_change(pilot, action_set(ALL_LANES, param->name, value), reply);
    reply_say(reply, TONE_PROBLEM, "%s: %s", PILOT_KEY(pilot, asker), idle ? idle : error.message);
    return false;
}

static void enter(struct pilot *pilot, const char *field, const char *typed, struct reply *reply)
{
    char *text = text_format("%s%s%s", field, *field ? " " : "", typed);
    struct action action;
    ds_error error;
    int column;
    if (entry_parse(text, pilot_settings(pilot), pilot_step_limit(pilot, pilot->status.lane),
                    &action, &column, &error)) {
        pilot_change(pilot, action, reply);
    } else {
        reply_say(reply, TONE_PROBLEM, "%s", error.message);
        reply->error_column = column - (int)(strlen(text) - strlen(typed));
    }
    free(text);
}

/* The scheme itself, or for SGLD and its like the one that has the full gradient; NULL if none. */
static const struct scheme *with_full_gradient(const struct scheme *scheme)
{
    for (size_t i = 0; i < scheme_count && scheme->stochastic && !scheme->sweeps; i++)
        if (schemes[i]->plan == scheme->plan && !schemes[i]->stochastic)
            return schemes[i];
    return scheme->stochastic || scheme->sweeps ? NULL : scheme;
}

static void toggle_gradient(struct pilot *pilot, struct reply *reply)
{
    const struct sampler *sampler = &pilot_settings(pilot)->sampler;
    const struct scheme *exact = with_full_gradient(sampler->scheme);
    bool rows = sampler->target->kind == TARGET_REGRESSION;
    const char *key = rows ? "batch" : "gradient_noise";
    const char *idle = param_idle_reason(param_find(key), pilot_settings(pilot));
    if (idle || !exact) {
        reply_say(reply, TONE_PROBLEM, "%s: %s", PILOT_KEY(pilot, VERB_GRADIENT),
                  idle ? idle : "this scheme never uses the full gradient");
        return;
    }
    double value = rows ? (double)sampler_default_batch(sampler->target) : DEFAULT_GRADIENT_NOISE;
    if (sampler_batch(sampler) > 0 || sampler_gradient_noise(sampler) > 0)
        value = 0;
    struct action action = action_set(pilot_lane_for(pilot, key), key, node_number(value));
    if (exact != sampler->scheme) {
        action.lane = pilot_lane_for(pilot, "scheme");
        node_put(action.changes, "scheme", node_text(exact->name));
    }
    if (!pilot_apply(pilot, action, reply))
        return;
    if (value == 0)
        reply_say(reply, TONE_PLAIN, "Full gradient");
    else
        reply_say(reply, TONE_PLAIN, "Stochastic gradient: %s %g",
                  rows ? "mini-batches of" : "noise of standard deviation", value);
}

static void copy_lane(struct pilot *pilot, struct reply *reply)
{
    int from = pilot->status.lane, added = pilot_sim(pilot)->lane_count;
    if (!pilot_apply(pilot, (struct action){.kind = ACTION_COPY_LANE, .lane = from}, reply))
        return;
    pilot->status.lane = added;
    reply_say(reply, TONE_PLAIN,
              "Lane %c is a copy of %c, with the same noise. Now change it: try %s.", 'A' + added,
              'A' + from, PILOT_KEY(pilot, VERB_NEXT_SCHEME));
}

static void manage_lanes(struct pilot *pilot, enum verb verb, struct reply *reply)
{
    struct status *status = &pilot->status;
    int count = pilot_sim(pilot)->lane_count, lane = status->lane;
    if (count == 1) {
        reply_say(reply, TONE_PROBLEM, "%s: there is only one lane; %s adds another",
                  PILOT_KEY(pilot, verb), PILOT_KEY(pilot, VERB_COPY_LANE));
    } else if (verb == VERB_CLOSE_LANE) {
        if (pilot_apply(pilot, (struct action){.kind = ACTION_CLOSE_LANE, .lane = lane}, reply))
            reply_say(reply, TONE_PLAIN, "Closed lane %c. %s brings it back.", 'A' + lane,
                      PILOT_KEY(pilot, VERB_UNDO));
    } else if (verb == VERB_LINK) {
        status->linked = !status->linked;
        reply_say(reply, TONE_PLAIN,
                  status->linked ? "Edits go to every lane, but for scheme and projection"
                                 : "Edits go to the chosen lane only");
    } else {
        status->lane = (lane + 1) % count;
        status->param = pilot_next_param(pilot, 0);
        status->part = -1;
        reply_say(reply, TONE_PLAIN, "Lane %c: %s", 'A' + status->lane,
                  pilot_settings(pilot)->sampler.scheme->label);
    }
}

static void drop_cloud(struct pilot *pilot, const struct command *command, struct reply *reply)
{
    int count = pilot_sim(pilot)->lane_count;
    bool all = count == 1 || pilot->status.linked;
    struct action action = {
        .kind = ACTION_DROP, .lane = all ? ALL_LANES : command->lane, .at = command->at};
    if (!pilot_apply(pilot, action, reply))
        return;
    reply_say(reply, TONE_PLAIN, "Dropped the cloud at (%s, %s)",
              number_rounded((char[NUMBER_TEXT]){0}, command->at.x, 3),
              number_rounded((char[NUMBER_TEXT]){0}, command->at.y, 3));
}

static void next_scheme(struct pilot *pilot, enum verb verb, struct reply *reply)
{
    if (!pilot_nudge(pilot, param_find("scheme"), verb == VERB_NEXT_SCHEME ? 1 : -1, verb, reply))
        return;
    const struct scheme *scheme = pilot_settings(pilot)->sampler.scheme;
    reply_say(reply, TONE_PLAIN, "%s: %s", scheme->label, scheme->summary);
}

static void edit_by_verb(struct pilot *pilot, const struct command *command, struct reply *reply)
{
    enum verb verb = command->verb;
    switch (verb) {
    case VERB_H_UP:
    case VERB_H_DOWN:
        pilot_nudge(pilot, param_find("h"), verb == VERB_H_UP ? 1 : -1, verb, reply);
        break;
    case VERB_PREVIOUS_PARAM:
    case VERB_NEXT_PARAM:
    case VERB_INCREASE:
    case VERB_DECREASE:
        pilot_press_arrow(pilot, verb, reply);
        break;
    case VERB_NEXT_SCHEME:
    case VERB_PREVIOUS_SCHEME:
        next_scheme(pilot, verb, reply);
        break;
    case VERB_NEXT_TARGET:
    case VERB_PREVIOUS_TARGET:
        pilot_next_target(pilot, verb == VERB_NEXT_TARGET ? 1 : -1, reply);
        break;
    case VERB_PROJECTION:
        pilot_nudge(pilot, param_find("projection"), 1, verb, reply);
        break;
    case VERB_GRADIENT:
        toggle_gradient(pilot, reply);
        break;
    case VERB_COPY_LANE:
        copy_lane(pilot, reply);
        break;
    case VERB_CLOSE_LANE:
    case VERB_NEXT_LANE:
    case VERB_LINK:
        manage_lanes(pilot, verb, reply);
        break;
    default:
        pilot_look(pilot, command, reply);
    }
}

void pilot_edit(struct pilot *pilot, const struct command *command, struct reply *reply)
{
    if (command->kind == COMMAND_VERB)
        edit_by_verb(pilot, command, reply);
    else if (command->kind == COMMAND_ENTRY)
        enter(pilot, "", command->text, reply);
    else if (command->kind == COMMAND_VALUE)
        enter(pilot, command->verb == VERB_TYPE_H ? "h" : pilot->status.param->name, command->text,
              reply);
    else if (command->kind == COMMAND_DROP)
        drop_cloud(pilot, command, reply);
    else if (command->kind == COMMAND_MARK)
        pilot_place_mark(pilot, command->at, reply);
    else
        pilot_look(pilot, command, reply);
}
