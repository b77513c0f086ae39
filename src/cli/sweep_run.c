/* Small runs go side by side, a thread each; large ones in turn, with all threads inside. */
#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "cli/console.h"
#include "cli/curves.h"
#include "cli/summary.h"
#include "measure/experiment.h"

static const double SMALL_RUN_VALUES = 1 << 19;

/* A job is one of this shard's combinations. All but `sweep`, `machine` and `jobs` is guarded. */
struct crew {
    const struct sweep *sweep;
    struct machine machine; /* for one run */
    size_t jobs, taken, finished, printed;
    char **rows; /* by job, from when it finishes until it is printed */
    bool any_printed, noted_no_w2, failed;
    double done; /* in jobs, with the parts of those under way */
    struct progress progress;
    ds_error *error;
    pthread_mutex_t mutex;
};

struct job {
    struct crew *crew;
    struct probe *probe;
    size_t index, combination;
    double done;
    bool has_earlier;
    struct report earlier[MAX_LANES]; /* from about half way, to tell whether W2 has settled */
};

static bool report_progress(struct job *job, double done)
{
    struct crew *crew = job->crew;
    pthread_mutex_lock(&crew->mutex);
    crew->done += done - job->done;
    job->done = done;
    bool going = progress_update(&crew->progress, crew->done / (double)crew->jobs) && !crew->failed;
    pthread_mutex_unlock(&crew->mutex);
    return going;
}

static bool on_progress(void *context, const struct sim *sim, ds_error *error)
{
    double steps = (double)sim->lanes[0].settings->steps;
    return report_progress(context, (double)sim->step / fmax(steps, 1)) ||
           error_runtime(error, "interrupted");
}

static bool on_measured(void *context, const struct sim *sim, const struct report *reports,
                        ds_error *error)
{
    (void)error;
    struct job *job = context;
    uint64_t steps = sim->lanes[0].settings->steps;
    if (job->has_earlier || sim->step < steps / 2 || sim->step > steps - steps / 4 ||
        sim->step == steps)
        return true;
    job->has_earlier = true;
    for (int i = 0; i < sim->lane_count; i++)
        job->earlier[i] =
            isfinite(reports[i].w2_theory) || isfinite(reports[i].w2)
                ? report_copy(&reports[i])
                : meter_finish(sim->machine, probe_read(job->probe, &sim->lanes[i], MEASURE_W2));
    return true;
}

static void note_no_w2(struct crew *crew, const struct sim *sim, const struct report *reports)
{
    pthread_mutex_lock(&crew->mutex);
    if (!crew->noted_no_w2)
        crew->noted_no_w2 = summary_note_no_w2(sim, reports, &crew->progress);
    pthread_mutex_unlock(&crew->mutex);
}

/* The rows as text, for the caller to free. */
static char *finish_job(struct job *job, const struct sim *sim, const struct report *reports,
                        ds_error *error)
{
    const struct sweep *sweep = job->crew->sweep;
    char *rows = NULL;
    size_t size;
    FILE *stream = open_memstream(&rows, &size);
    if (!stream) {
        error_runtime(error, "out of memory");
        return NULL;
    }
    note_no_w2(job->crew, sim, reports);
    sweep_rows_write(sweep, stream, job->combination, sim, reports);
    fclose(stream);
    for (int i = 0; sweep->curves && i < sim->lane_count; i++)
        curves_note(sweep->curves, job->combination, i, &sim->lanes[i], &reports[i],
                    job->earlier[i].scheme ? &job->earlier[i] : NULL);
    return rows;
}

static char *run_job(struct job *job, ds_error *error)
{
    const struct sweep *sweep = job->crew->sweep;
    struct experiment experiment = {
        .every = sweep->every,
        .final_measures = sweep->measures,
        .observe = sweep->curves && sweep->curves->fits_bias ? on_measured : NULL,
        .progress = on_progress,
        .context = job,
        .probe = job->probe,
    };
    struct report reports[MAX_LANES] = {0};
    struct preset *preset = sweep_preset(sweep, job->combination, error);
    struct sim *sim = preset ? sim_new(preset, job->crew->machine, error) : NULL;
    bool ok = sim && experiment_run(&experiment, sim, reports, error);
    char *rows = ok ? finish_job(job, sim, reports, error) : NULL;
    if (preset && !rows)
        sweep_blame(sweep, job->combination, error);
    for (int i = 0; i < MAX_LANES; i++) {
        report_clear(&reports[i]);
        report_clear(&job->earlier[i]);
    }
    sim_free(sim);
    preset_free(preset);
    return rows;
}

static void fail(struct crew *crew, const ds_error *error)
{
    if (!crew->failed)
        *crew->error = *error;
    crew->failed = true;
}

static void print_rows(struct crew *crew, bool past_gaps)
{
    ds_error error;
    for (; crew->printed < crew->taken; crew->printed++) {
        char *rows = crew->rows[crew->printed];
        if (!rows && !past_gaps)
            break;
        if (!rows)
            continue;
        progress_make_way(&crew->progress);
        printf("%s%s", crew->any_printed && crew->sweep->format == FORMAT_JSON ? "," : "", rows);
        crew->any_printed = true;
        free(rows);
    }
    if (!console_flush(&error))
        fail(crew, &error);
}

static void work(void *context, size_t task, int worker)
{
    (void)task, (void)worker;
    struct crew *crew = context;
    struct probe *probe = probe_new(crew->machine);
    pthread_mutex_lock(&crew->mutex);
    while (crew->taken < crew->jobs && !crew->failed && !console_interruption()) {
        struct job job = {.crew = crew, .probe = probe, .index = crew->taken++};
        job.combination = crew->sweep->shard + job.index * crew->sweep->shards;
        pthread_mutex_unlock(&crew->mutex);
        ds_error error;
        char *rows = run_job(&job, &error);
        report_progress(&job, rows != NULL);
        pthread_mutex_lock(&crew->mutex);
        crew->rows[job.index] = rows;
        crew->finished += rows != NULL;
        if (!rows)
            fail(crew, &error);
        print_rows(crew, false);
    }
    pthread_mutex_unlock(&crew->mutex);
    probe_free(probe);
}

bool sweep_run(const struct sweep *sweep, ds_error *error)
{
    struct machine machine = sweep->arguments->machine;
    struct crew crew = {
        .sweep = sweep, .machine = machine, .error = error, .progress = progress_start("Sweeping")};
    if (sweep->shard < sweep->combinations)
        crew.jobs = (sweep->combinations - sweep->shard - 1) / sweep->shards + 1;
    crew.rows = alloc_zeroed(crew.jobs, sizeof *crew.rows);
    pthread_mutex_init(&crew.mutex, NULL);
    size_t threads = (size_t)pool_threads(machine.pool);
    if (sweep->most_values <= SMALL_RUN_VALUES && 2 * crew.jobs > threads) {
        crew.machine.pool = NULL;
        pool_run(machine.pool, threads, work, &crew);
    } else {
        work(&crew, 0, 0);
    }
    progress_hide(&crew.progress);
    print_rows(&crew, true);
    pthread_mutex_destroy(&crew.mutex);
    free(crew.rows);
    if (console_interruption() && crew.finished < crew.jobs)
        return error_runtime(error, "interrupted; the rows of %zu of %zu combinations are complete",
                             crew.finished, crew.jobs);
    return !crew.failed;
}
