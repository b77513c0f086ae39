/* One step of the first particle, taken apart on a copy of its block. */
#include <stdlib.h>

#include "base/alloc.h"
#include "scheme/anneal.h"
#include "scheme/plan.h"
#include "sim/batch.h"
#include "sim/lane.h"

struct recorder {
    const int *shown;
    const struct program *program;
    struct point position, velocity;
    struct step_part *parts;
    int count;
};

static struct point first_of(const double *rows, const int shown[2])
{
    if (!rows)
        return (struct point){0, 0};
    return (struct point){rows[shown[0] * BLOCK], shown[1] < 0 ? 0 : rows[shown[1] * BLOCK]};
}

static void add_part(struct recorder *recorder, enum part_kind kind, struct point to,
                     struct point velocity)
{
    recorder->parts[recorder->count++] = (struct step_part){
        .kind = kind, .move = {recorder->position, to}, .velocity = {recorder->velocity, velocity}};
    if (kind != PART_MIDPOINT)
        recorder->position = to;
    recorder->velocity = velocity;
}

static struct point annealed_drift(const struct recorder *recorder, const struct glimpse *glimpse)
{
    double drifted[2] = {0, 0};
    for (int k = 0; k < 2 && recorder->shown[k] >= 0; k++) {
        int row = recorder->shown[k] * BLOCK;
        struct move move = program_anneal_move(recorder->program, recorder->shown[k]);
        drifted[k] = move.x[TERM_X] * glimpse->x[row] + move.x[TERM_G] * glimpse->gradient[row];
    }
    return (struct point){drifted[0], drifted[1]};
}

static void record(void *context, const struct glimpse *glimpse)
{
    struct recorder *recorder = context;
    const struct stage *stage = glimpse->stage;
    struct point velocity = first_of(glimpse->v, recorder->shown);
    if (stage->kind == STAGE_GRADIENT && recorder->program->anneal)
        add_part(recorder, PART_DRIFT, annealed_drift(recorder, glimpse), velocity);
    if (stage->part != PART_NONE)
        add_part(recorder, (enum part_kind)stage->part, first_of(glimpse->x, recorder->shown),
                 velocity);
    if (stage->kind == STAGE_MIDPOINT)
        add_part(recorder, PART_MIDPOINT, first_of(glimpse->probe, recorder->shown), velocity);
    if (stage->kind == STAGE_ACCEPT)
        recorder->parts[recorder->count - 1].rejected = glimpse->rejected;
}

int lane_next_parts(const struct lane *lane, enum isa isa, struct step_part parts[MAX_STEP_PARTS])
{
    const struct sampler *sampler = &lane->settings->sampler;
    struct particles first = particles_block(&lane->particles, 0), block;
    if (!particles_copy(&block, &first, NULL))
        return 0;
    struct program program;
    double h = sampler_step_size(sampler, lane->steps);
    plan_step(&program, sampler, h, isa, true);
    struct annealer *annealer = sampler->scheme->annealed ? annealer_new(sampler, isa, 1) : NULL;
    if (annealer)
        annealer_fill(annealer, 0, lane->anneal_time, h, &program);
    struct batch batch;
    batch_prepare(&batch, sampler, isa, &program);
    batch.run.first_step = lane->steps - lane->epoch.steps;

    const int *shown = lane->settings->display.coordinates;
    struct recorder recorder = {.shown = shown,
                                .program = &program,
                                .position = first_of(block.x, shown),
                                .velocity = first_of(block.v, shown),
                                .parts = parts};
    size_t rows = (size_t)stepper_scratch_rows(&batch.run.force);
    struct visit visit = batch_visit(&block, alloc_unset(rows, BLOCK * sizeof(double)));
    visit.watch = record;
    visit.context = &recorder;
    KERNEL_PICK(isa, stepper_run)(&batch.run, &visit);

    free(visit.scratch);
    annealer_free(annealer);
    particles_clear(&block);
    return recorder.count;
}
