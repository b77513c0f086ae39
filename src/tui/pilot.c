/* The pilot's state, and the commands that begin, undo or save a run. */
#include "tui/pilot_parts.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "sim/recording.h"

void reply_say(struct reply *reply, enum tone tone, const char *format, ...)
{
    char text[sizeof reply->text]; /* the old text may be among the arguments */
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    memcpy(reply->text, text, strlen(text) + 1);
    reply->tone = tone;
}

const struct sim *pilot_sim(const struct pilot *pilot)
{
    return session_sim(pilot->session);
}

struct camera *pilot_camera(const struct pilot *pilot)
{
    return pilot->cameras[0].camera;
}

struct settings *pilot_settings(const struct pilot *pilot)
{
    return pilot_sim(pilot)->lanes[pilot->status.lane].settings;
}

static void choose_camera(struct pilot *pilot)
{
    uint64_t run = session_run_id(pilot->session);
    int at = 0;
    while (at < KEPT_CAMERAS - 1 && pilot->cameras[at].camera && pilot->cameras[at].run != run)
        at++;
    struct camera *camera = pilot->cameras[at].camera;
    if (camera && pilot->cameras[at].run != run) {
        camera_free(camera);
        camera = NULL;
    }
    pilot->timeline_number += at > 0;
    memmove(pilot->cameras + 1, pilot->cameras, (size_t)at * sizeof pilot->cameras[0]);
    pilot->cameras[0].run = run;
    pilot->cameras[0].camera = camera ? camera : camera_new(pilot->machine);
}

void pilot_follow(struct pilot *pilot)
{
    const struct sim *sim = pilot_sim(pilot);
    struct status *status = &pilot->status;
    choose_camera(pilot);
    if (pilot->left && pilot->left_run == session_run_id(pilot->session)) { /* it is back */
        preset_free(pilot->left);
        pilot->left = NULL;
    }
    pilot->state_number++;
    status->edited = session_edited(pilot->session);
    status->scene = session_scene(pilot->session);
    status->scene_count = session_scene_count(pilot->session);
    status->part = -1;
    if (status->lane >= sim->lane_count)
        status->lane = sim->lane_count - 1;
    status->param = pilot_next_param(pilot, 0);
    for (int i = 0; i < MAX_LANES; i++)
        pilot->diverged[i] = i < sim->lane_count && sim->lanes[i].diverged_at;
    if (pilot->stopped_itself && sim->step == 0 && status->playback == PLAYBACK_PAUSED) {
        status->playback = PLAYBACK_RUNNING;
        pilot->stopped_itself = false;
    }
}

void pilot_set_playback(struct pilot *pilot, enum playback playback, bool by_itself)
{
    pilot->status.playback = playback;
    pilot->stopped_itself = by_itself;
}

bool pilot_at_end(const struct pilot *pilot)
{
    uint64_t end;
    return session_end(pilot->session, &end) && end == pilot_sim(pilot)->step;
}

void pilot_leave_run(struct pilot *pilot)
{
    if (!pilot_sim(pilot)->applied || !session_edited(pilot->session) ||
        !session_unsaved(pilot->session))
        return;
    preset_free(pilot->left);
    pilot->left = recording_preset(pilot_sim(pilot));
    pilot->left_run = session_run_id(pilot->session);
}

/* Lanes that open with one step size are meant to be compared at the same one. */
static void begin_scene(struct pilot *pilot, bool paused)
{
    const struct sim *sim = pilot_sim(pilot);
    pilot_set_playback(pilot, paused || pilot_at_end(pilot) ? PLAYBACK_PAUSED : PLAYBACK_RUNNING,
                       false);
    pilot->status.lane = 0;
    pilot->status.linked = sim->lane_count > 1;
    for (int i = 1; i < sim->lane_count; i++)
        if (sim->lanes[i].settings->sampler.h != sim->lanes[0].settings->sampler.h)
            pilot->status.linked = false;
    pilot_follow(pilot);
}

bool pilot_start(struct pilot *pilot, const struct preset *preset, struct machine machine,
                 const struct keymap *keymap, size_t scene, bool paused, ds_error *error)
{
    *pilot = (struct pilot){.opening = preset, .keymap = keymap, .machine = machine};
    pilot->session = session_new(preset, machine, error);
    if (!pilot->session)
        return false;
    if (scene > 0 && !session_go_to_scene(pilot->session, scene, error)) {
        session_free(pilot->session);
        return false;
    }
    pilot->probe = probe_new(machine);
    pilot->status.param = param_find("h");
    begin_scene(pilot, paused);
    return true;
}

void pilot_clear(struct pilot *pilot)
{
    for (int i = 0; i < KEPT_CAMERAS && pilot->cameras[i].camera; i++)
        camera_free(pilot->cameras[i].camera);
    catalogue_clear(&pilot->catalogue);
    settings_release(pilot->undone);
    probe_free(pilot->probe);
    session_free(pilot->session);
    preset_free(pilot->left);
    free(pilot->saved_path);
}

static bool restart(struct pilot *pilot, bool new_seed, struct reply *reply, ds_error *error)
{
    if (!session_restart(pilot->session, new_seed, error))
        return false;
    pilot_follow(pilot);
    reply_say(reply, TONE_PLAIN, "Restarted with %s seed, %" PRIu64,
              new_seed ? "a new" : "the same", pilot_settings(pilot)->seed);
    return true;
}

static bool undo(struct pilot *pilot, struct reply *reply, ds_error *error)
{
    settings_release(pilot->undone);
    pilot->undone = settings_hold(pilot_settings(pilot));
    if (!session_undo(pilot->session, &pilot->rewind_to, error))
        return false;
    pilot_set_playback(pilot, PLAYBACK_REWINDING, false);
    pilot->timeline_number++;
    pilot_follow(pilot);
    camera_rewind(pilot_camera(pilot), pilot->rewind_to);
    pilot_tell_rewound(pilot, reply);
    return true;
}

static bool move_scene(struct pilot *pilot, int by, struct reply *reply, ds_error *error)
{
    size_t scene = pilot->status.scene, count = pilot->status.scene_count;
    if (count == 0 && by == 0)
        return restart(pilot, false, reply, error);
    if (count == 0)
        return error_input(error, "this preset has no scenes; %s lists the lessons",
                           PILOT_KEY(pilot, VERB_BROWSE));
    if (by > 0 ? scene + 1 == count : by < 0 && scene == 0) {
        reply_say(reply, TONE_PLAIN, "This is the %s scene. %s replays it.",
                  by > 0 ? "last" : "first", PILOT_KEY(pilot, VERB_REPLAY_SCENE));
        return true;
    }
    pilot_leave_run(pilot);
    if (!session_go_to_scene(pilot->session, scene + (size_t)by, error))
        return false;
    begin_scene(pilot, false);
    if (!pilot_sim(pilot)->caption)
        reply_say(reply, TONE_PLAIN, "Scene %zu of %zu", pilot->status.scene + 1, count);
    return true;
}

static bool open_preset(struct pilot *pilot, const char *name, struct reply *reply, ds_error *error)
{
    /* The opening preset keeps its overrides, so that a name always stands for one run. */
    struct preset *preset = strcmp(name, pilot->opening->name) == 0
                                ? preset_copy(pilot->opening)
                                : preset_load(name, NULL, 0, error);
    pilot_leave_run(pilot);
    bool opened = preset && session_open(pilot->session, preset, error);
    preset_free(preset);
    if (!opened)
        return false;
    begin_scene(pilot, false);
    if (!pilot_sim(pilot)->caption)
        reply_say(reply, TONE_PLAIN, "Opened %s. %s goes back.", name, PILOT_KEY(pilot, VERB_UNDO));
    return true;
}

static bool save(struct pilot *pilot, const char *path, struct reply *reply, ds_error *error)
{
    if (!session_save(pilot->session, path, error))
        return false;
    free(pilot->saved_path);
    pilot->saved_path = alloc_string(path);
    reply_say(reply, TONE_GOOD, "Saved %s", path);
    return true;
}

static bool obey_verb(struct pilot *pilot, const struct command *command, struct reply *reply,
                      ds_error *error)
{
    switch (command->verb) {
    case VERB_PAUSE:
        pilot_toggle_pause(pilot, reply);
        return true;
    case VERB_STEP:
        pilot_single_step(pilot, reply);
        return true;
    case VERB_RESTART:
    case VERB_RESEED:
        return restart(pilot, command->verb == VERB_RESEED, reply, error);
    case VERB_UNDO:
        return undo(pilot, reply, error);
    case VERB_NEXT_SCENE:
        return move_scene(pilot, 1, reply, error);
    case VERB_PREVIOUS_SCENE:
        return move_scene(pilot, -1, reply, error);
    case VERB_REPLAY_SCENE:
        return move_scene(pilot, 0, reply, error);
    default:
        pilot_edit(pilot, command, reply);
        return true;
    }
}

void pilot_obey(struct pilot *pilot, const struct command *command, struct reply *reply)
{
    ds_error error;
    bool done = true;
    if (command->kind == COMMAND_VERB)
        done = obey_verb(pilot, command, reply, &error);
    else if (command->kind == COMMAND_OPEN)
        done = open_preset(pilot, command->text, reply, &error);
    else if (command->kind == COMMAND_SAVE)
        done = save(pilot, command->text, reply, &error);
    else if (command->kind == COMMAND_SNAPSHOT)
        reply->snapshot = recording_preset(pilot_sim(pilot));
    else
        pilot_edit(pilot, command, reply);
    if (!done)
        reply_say(reply, TONE_PROBLEM, "%s", error.message);
}
