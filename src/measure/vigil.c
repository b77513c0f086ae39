#include "measure/vigil.h"

#include <math.h>

void vigil_clear(struct vigil *vigil)
{
    while (vigil->waiting > 0)
        reading_free(vigil->steps[--vigil->waiting].unsolved);
}

static void break_run(struct vigil *vigil)
{
    vigil_clear(vigil);
    vigil->mixing = (struct mixing){0};
}

static void judge_waiting(struct vigil *vigil, struct machine machine)
{
    int first_good = vigil->waiting;
    for (; first_good > 0; first_good--) {
        struct vigil_step *step = &vigil->steps[first_good - 1];
        if (step->unsolved) {
            struct report report = meter_finish(machine, step->unsolved);
            step->unsolved = NULL;
            step->w2 = report.w2;
            report_clear(&report);
        }
        if (!(step->w2 <= step->eps))
            break;
    }
    for (int i = first_good ? first_good - 1 : 0; i < vigil->waiting; i++)
        mixing_add(&vigil->mixing, vigil->steps[i].step, vigil->steps[i].w2, vigil->steps[i].eps);
    vigil_clear(vigil);
}

/* Leaves w2 NaN, with nothing unsolved, if a bound shows that it is over eps. */
static struct vigil_step look(struct probe *probe, const struct lane *lane,
                              const struct report *report, unsigned measured)
{
    struct vigil_step step = {lane->steps, NAN, lane->settings->eps, NULL};
    bool gaussian = metric_has_gaussian_w2(&lane->settings->sampler);
    if (measured & (gaussian ? MEASURE_MOMENTS : MEASURE_W2)) {
        step.w2 = gaussian ? report->w2_gaussian : report->w2;
    } else if (!(probe_lower_bound(probe, lane) <= step.eps)) {
        return step;
    } else if (gaussian) {
        struct reading *reading = probe_read(probe, lane, MEASURE_MOMENTS);
        step.w2 = reading_report(reading)->w2_gaussian;
        reading_free(reading);
    } else {
        step.unsolved = probe_read(probe, lane, MEASURE_W2);
    }
    return step;
}

void vigil_note(struct vigil *vigil, const struct vigil_post *post, const struct lane *lane,
                const struct report *report, unsigned measured)
{
    if (vigil->mixing.reached)
        return;
    uint64_t since = vigil->mixing.within ? vigil->mixing.since
                     : vigil->waiting > 0 ? vigil->steps[0].step
                                          : lane->steps;
    if (post->last_step - since < MIXING_RUN - 1)
        return;
    struct vigil_step step = look(post->probe, lane, report, measured);
    if (!step.unsolved && !(step.w2 <= step.eps)) {
        break_run(vigil);
        return;
    }
    vigil->steps[vigil->waiting++] = step;
    if (lane->steps - since >= MIXING_RUN - 1)
        judge_waiting(vigil, post->machine);
}
