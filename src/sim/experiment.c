#include "sim/experiment.h"

#include <string.h>

#include "base/clock.h"
#include "sim/recording.h"
#include "sim/vigil.h"

enum { DEFAULT_MEASUREMENTS = 500 };
#define PROGRESS_SECONDS 0.1

struct run {
    const struct experiment *experiment;
    struct sim *sim;
    struct vigil_post post;
    uint64_t every;
    uint64_t batch; /* steps between calls of `progress` */
    int lane_count;
    uint64_t lane_ids[MAX_LANES];
    struct vigil vigils[MAX_LANES];
};

/* A timeline may close lanes and append copies; a copy's watch begins where it is made. */
static void follow_lanes(struct run *run)
{
    int kept = 0;
    for (int i = 0; i < run->lane_count; i++) {
        if (kept < run->sim->lane_count && run->sim->lanes[kept].id == run->lane_ids[i])
            memmove(&run->vigils[kept++], &run->vigils[i], sizeof(struct vigil));
        else
            vigil_clear(&run->vigils[i]);
    }
    run->lane_count = run->sim->lane_count;
    for (int i = 0; i < run->lane_count; i++) {
        run->lane_ids[i] = run->sim->lanes[i].id;
        if (i >= kept)
            run->vigils[i] = (struct vigil){0};
    }
}

static void measure(struct run *run, unsigned measures, struct report reports[MAX_LANES])
{
    follow_lanes(run);
    for (int i = 0; i < run->lane_count; i++) {
        const struct lane *lane = &run->sim->lanes[i];
        if (!reports) {
            vigil_note(&run->vigils[i], &run->post, lane, NULL, 0);
            continue;
        }
        reports[i] = meter_finish(run->post.meter, probe_read(run->post.probe, lane, measures));
        vigil_note(&run->vigils[i], &run->post, lane, &reports[i], measures);
        reports[i].mixing_time = mixing_time(&run->vigils[i].mixing);
    }
}

static void clear_reports(struct report reports[MAX_LANES], int count)
{
    for (int i = 0; i < count; i++)
        report_clear(&reports[i]);
}

static bool measure_on_the_way(struct run *run, ds_error *error)
{
    const struct experiment *experiment = run->experiment;
    if (!experiment->observe) {
        measure(run, 0, NULL);
        return true;
    }
    struct report reports[MAX_LANES];
    measure(run, experiment->measures, reports);
    bool ok = experiment->observe(experiment->context, run->sim, reports, error);
    clear_reports(reports, run->lane_count);
    return ok;
}

static bool wants_measuring(const struct run *run)
{
    const struct sim *sim = run->sim;
    bool wanted = run->experiment->observe || sim->applied < sim->preset->timeline.count ||
                  run->lane_count == 0;
    for (int i = 0; i < run->lane_count; i++)
        wanted |= !run->vigils[i].mixing.reached;
    return wanted;
}

/* The clock only sizes the batches, which changes no particle. */
static bool advance(struct run *run, uint64_t steps, ds_error *error)
{
    const struct experiment *experiment = run->experiment;
    while (steps > 0) {
        uint64_t batch = experiment->progress && run->batch < steps ? run->batch : steps;
        double began = clock_seconds();
        if (!(experiment->record ? recording_advance : sim_advance)(run->sim, batch, error))
            return false;
        steps -= batch;
        double fitting = (double)batch * PROGRESS_SECONDS / (clock_seconds() - began + 1e-6);
        run->batch = 1 + (uint64_t)(fitting < 1e9 ? fitting : 1e9);
        if (experiment->progress && !experiment->progress(experiment->context, run->sim, error))
            return false;
    }
    return true;
}

static bool run_to_end(struct run *run, struct report reports[MAX_LANES], ds_error *error)
{
    const struct experiment *experiment = run->experiment;
    while (run->sim->step < run->post.last_step) {
        uint64_t steps = run->post.last_step - run->sim->step;
        if (run->every > 0 && wants_measuring(run)) {
            uint64_t past = run->sim->step % run->every;
            if (past == 0 && !measure_on_the_way(run, error))
                return false;
            if (run->every - past < steps)
                steps = run->every - past;
        }
        if (!advance(run, steps, error))
            return false;
    }
    measure(run, experiment->measures | experiment->final_measures, reports);
    if (!experiment->observe || experiment->observe(experiment->context, run->sim, reports, error))
        return true;
    clear_reports(reports, run->lane_count);
    return false;
}

bool experiment_run(const struct experiment *experiment, struct sim *sim,
                    struct report reports[MAX_LANES], ds_error *error)
{
    uint64_t steps = sim->preset->lanes[0]->steps;
    struct run run = {
        .experiment = experiment,
        .sim = sim,
        .post = {experiment->probe ? experiment->probe : probe_new(sim->machine),
                 meter_new(sim->machine), steps > sim->step ? steps : sim->step},
        .every = experiment->every,
        .batch = 1,
    };
    if (run.every == EXPERIMENT_DEFAULT_EVERY)
        run.every = steps / DEFAULT_MEASUREMENTS + (steps % DEFAULT_MEASUREMENTS != 0);
    bool ok = run_to_end(&run, reports, error);
    for (int i = 0; i < run.lane_count; i++)
        vigil_clear(&run.vigils[i]);
    meter_free(run.post.meter);
    if (!experiment->probe)
        probe_free(run.post.probe);
    return ok;
}
