#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "metric/autocorrelation.h"
#include "sim/reading.h"

struct meter {
    struct machine machine;
    struct w2_solver *solver;
};

const struct report *reading_report(const struct reading *reading)
{
    return &reading->report;
}

void reading_free(struct reading *reading)
{
    if (!reading)
        return;
    report_clear(&reading->report);
    w2_sketch_free(reading->sketch);
    yardstick_release(reading->yardstick);
    free(reading->plane_sample);
    free(reading->full_sample);
    free(reading->series);
    free(reading);
}

struct meter *meter_new(struct machine machine)
{
    return alloc_copy(&(struct meter){machine, w2_solver_new(machine)}, 1, sizeof(struct meter));
}

void meter_free(struct meter *meter)
{
    if (meter)
        w2_solver_free(meter->solver);
    free(meter);
}

struct solves {
    struct meter *meter;
    struct reading *reading;
};

/* The cloud's W2 and its floor are solved side by side. */
static void solve_one(void *context, size_t task, int worker)
{
    (void)worker;
    const struct solves *solves = context;
    struct reading *reading = solves->reading;
    struct machine alone = {.isa = solves->meter->machine.isa};
    if (task == 0)
        reading->report.w2_floor =
            yardstick_floor(reading->yardstick, alone, FLOOR_W2, reading->particles);
    else if (reading->sketch)
        reading->report.w2 = w2_solve(solves->meter->solver, reading->sketch);
}

static void compare_samples(struct machine machine, struct reading *reading)
{
    struct report *report = &reading->report;
    struct yardstick *yardstick = reading->yardstick;
    if (reading->measures & MEASURE_SLICED_W2) {
        struct cloud sample = {reading->plane_sample, reading_sample_size(reading, SLICED_SAMPLE),
                               2};
        report->sliced_w2 = yardstick_sliced_w2(yardstick, &sample);
        report->sliced_w2_floor =
            yardstick_floor(yardstick, machine, FLOOR_SLICED_W2, sample.count);
    }
    if (reading->measures & MEASURE_MMD) {
        struct cloud sample = {reading->plane_sample, reading_sample_size(reading, MMD_SAMPLE), 2};
        report->mmd = yardstick_mmd2(yardstick, machine.isa, &sample, reading->bandwidth);
    }
    if (reading->measures & MEASURE_KL) {
        struct cloud sample = {reading->full_sample, reading_sample_size(reading, KL_SAMPLE),
                               report->dim};
        report->kl = yardstick_kl(yardstick, machine.isa, &sample);
    }
}

struct report meter_finish(struct meter *meter, struct reading *reading)
{
    struct report *report = &reading->report;
    if (reading->measures & MEASURE_W2)
        pool_run(meter->machine.pool, 2, solve_one, &(struct solves){meter, reading});
    compare_samples(meter->machine, reading);
    if (reading->series_length > 0)
        report->ess = (double)reading->averaged /
                      autocorrelation_time(reading->series_length, reading->series);
    struct report finished = *report;
    *report = report_blank();
    reading_free(reading);
    return finished;
}
