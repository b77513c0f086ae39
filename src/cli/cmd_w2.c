/* driftscope w2: the distance between two samples in CSV files. */
#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "base/number.h"
#include "base/table.h"
#include "base/text.h"
#include "cli/command.h"
#include "metric/assignment.h"
#include "metric/bures.h"
#include "metric/moments.h"
#include "metric/w2.h"

enum { FILES = 2, ABSENT = -1 };
/* An estimate does not deserve the seventeen digits of an exact answer. */
enum { ESTIMATE_DIGITS = 6 };

struct sample {
    const char *path;
    struct table *table;
    int lane_column, columns[2];
    bool unused_columns;
    double lane;
    double *positions; /* behind the cloud */
    struct cloud cloud;
};

static int column_named(const struct table *table, const char *name)
{
    for (size_t i = 0; table->names && i < table->columns; i++)
        if (text_same_name(table->names[i], name))
            return (int)i;
    return ABSENT;
}

static double cell(const struct sample *sample, size_t row, int column)
{
    return sample->table->cells[row * sample->table->columns + (size_t)column];
}

static bool choose_columns(struct sample *sample, ds_error *error)
{
    const struct table *table = sample->table;
    int x1 = column_named(table, "x1"), x2 = column_named(table, "x2");
    sample->lane_column = column_named(table, "lane");
    if (sample->lane_column != ABSENT && x1 != ABSENT && (x2 != ABSENT || table->columns == 2)) {
        sample->columns[0] = x1;
        sample->columns[1] = x2;
        sample->cloud.dim = x2 == ABSENT ? 1 : 2;
        sample->unused_columns = table->columns > 3;
        return true;
    }
    if (sample->lane_column != ABSENT)
        return error_input(error,
                           "%s: beside 'lane' the coordinates must be named x1 and x2, as "
                           "'driftscope run --particles-out' writes them",
                           sample->path);
    if (table->columns != 2)
        return error_input(error,
                           "%s: the table has %zu column%s; w2 needs two, with a point in each row",
                           sample->path, table->columns, table->columns == 1 ? "" : "s");
    bool reversed =
        (x1 == 1 && x2 == 0) || (column_named(table, "x") == 1 && column_named(table, "y") == 0);
    sample->columns[0] = reversed;
    sample->columns[1] = !reversed;
    sample->cloud.dim = 2;
    return true;
}

static bool in_lane(const struct sample *sample, size_t row)
{
    return sample->lane_column == ABSENT || cell(sample, row, sample->lane_column) == sample->lane;
}

/* `typed` is the value of --lane, or NULL. Counts the lane's points. */
static bool choose_lane(struct sample *sample, const char *typed, ds_error *error)
{
    size_t rows = sample->table->rows;
    sample->cloud.count = rows;
    if (sample->lane_column == ABSENT)
        return true;
    double low = INFINITY, high = -INFINITY;
    for (size_t row = 0; row < rows; row++) {
        low = fmin(low, cell(sample, row, sample->lane_column));
        high = fmax(high, cell(sample, row, sample->lane_column));
    }
    if (!typed && low != high)
        return error_input(error, "%s: the file holds lanes %g to %g; choose one, as in --lane %g",
                           sample->path, low, high, low);
    sample->lane = low;
    if (typed && !number_parse(typed, &sample->lane, error))
        return error_prefix(error, "--lane: ");
    for (size_t row = 0; row < rows; row++)
        sample->cloud.count -= !in_lane(sample, row);
    if (sample->cloud.count == 0)
        return error_input(error,
                           "%s: there is no lane %g; its first is %g and its last %g (give --lane "
                           "twice to choose for each file)",
                           sample->path, sample->lane, low, high);
    return true;
}

/* Columns with the same names pair up, in whatever order the second file has them. */
static bool pair_columns(const struct sample *a, struct sample *b, ds_error *error)
{
    if (a->cloud.dim != b->cloud.dim)
        return error_input(error, "%s is in one dimension and %s is not; compare like with like",
                           (a->cloud.dim == 1 ? a : b)->path, (a->cloud.dim == 1 ? b : a)->path);
    if (a->cloud.dim == 1 || !a->table->names)
        return true;
    int first = column_named(b->table, a->table->names[a->columns[0]]);
    int second = column_named(b->table, a->table->names[a->columns[1]]);
    if (first == b->columns[1] && second == b->columns[0]) {
        b->columns[0] = first;
        b->columns[1] = second;
    }
    return true;
}

static bool fill_cloud(struct sample *sample, ds_error *error)
{
    int dim = sample->cloud.dim;
    size_t count = sample->cloud.count, padded = blocks_for(count) * BLOCK, particle = 0;
    double *x = sample->positions = alloc_aligned(padded * (size_t)dim, sizeof *x);
    if (!x)
        return error_input(error, "%s: %zu points do not fit in memory", sample->path, count);
    for (size_t row = 0; particle < padded; row++) {
        if (particle < count && !in_lane(sample, row))
            continue;
        for (int j = 0; j < dim; j++)
            x[block_index(dim, particle, j)] =
                particle < count ? cell(sample, row, sample->columns[j]) : 0;
        particle++;
    }
    sample->cloud.x = x;
    return true;
}

static bool read_samples(const struct arguments *arguments, struct sample samples[FILES],
                         ds_error *error)
{
    struct word_list lanes = arguments->given[OPTION_LANE];
    if (lanes.count > FILES)
        return error_input(error, "give --lane once for both files, or once for each");
    for (size_t i = 0; i < FILES; i++) {
        struct sample *sample = &samples[i];
        sample->path = arguments->operands.words[i];
        sample->table = table_read(sample->path, error);
        if (!sample->table || !choose_columns(sample, error) ||
            !choose_lane(sample, lanes.count ? lanes.words[i % lanes.count] : NULL, error))
            return false;
    }
    if (lanes.count && samples[0].lane_column == ABSENT && samples[1].lane_column == ABSENT)
        return error_input(error, "neither file has a column 'lane'; leave out --lane");
    return pair_columns(&samples[0], &samples[1], error) && fill_cloud(&samples[0], error) &&
           fill_cloud(&samples[1], error);
}

static double gaussian_w2(struct machine machine, const struct sample samples[FILES])
{
    double mean[FILES][2], cov[FILES][4], size = 0;
    for (int i = 0; i < FILES; i++) {
        moments_plane(machine, &samples[i].cloud, mean[i], cov[i]);
        size += fabs(mean[i][0]) + fabs(mean[i][1]) + sqrt(cov[i][0] + cov[i][3]);
    }
    if (size > 0 && size < 1e-140) /* the squares have underflowed */
        return NAN;
    return bures_w2(2, mean[0], cov[0], mean[1], cov[1]);
}

static bool print_distance(struct machine machine, enum method method,
                           const struct sample samples[FILES], ds_error *error)
{
    const struct cloud *a = &samples[0].cloud, *b = &samples[1].cloud;
    double w2 = NAN;
    ds_error cause;
    if (method == METHOD_GRID)
        w2 = w2_between(machine, a, b);
    else if (method == METHOD_GAUSSIAN)
        w2 = gaussian_w2(machine, samples);
    else if (!assignment_w2(machine, a, b, &w2, &cause))
        return (cause.kind == DS_ERROR_INPUT ? error_input : error_runtime)(
            error, "%s; --method grid takes any counts", cause.message);
    if (!isfinite(w2))
        return error_runtime(error, "the distance could not be computed; rescale the values if "
                                    "they are huge or tiny, or try another --method");
    for (int i = 0; i < FILES; i++)
        if (samples[i].unused_columns)
            fprintf(stderr, "driftscope: comparing only x1 and x2 of the %s file\n",
                    i ? "second" : "first");
    char text[NUMBER_TEXT];
    puts(method == METHOD_GRID ? number_rounded(text, w2, ESTIMATE_DIGITS)
                               : number_exact(text, w2));
    return true;
}

bool cmd_w2(const struct arguments *arguments, ds_error *error)
{
    struct sample samples[FILES] = {0};
    bool ok = read_samples(arguments, samples, error) &&
              print_distance(arguments->machine, arguments_choice(arguments, OPTION_METHOD),
                             samples, error);
    for (int i = 0; i < FILES; i++) {
        table_release(samples[i].table);
        free(samples[i].positions);
    }
    return ok;
}
