/* A sweep runs one preset for every combination of the varied keys' values. Combinations are
 * numbered with the last key changing fastest, and dealt out to shards in turn. */
#pragma once

#include "cli/command.h"
#include "cli/variation.h"
#include "measure/field.h"
#include "sim/sim.h"

enum { MOST_VARIATIONS = 24 };

struct sweep {
    const struct arguments *arguments;
    struct node *document, *sets; /* the overrides of --set */
    size_t variation_count, combinations;
    struct variation variations[MOST_VARIATIONS];
    uint64_t shard, shards; /* from 0 */
    uint64_t every;
    enum format format;
    unsigned measures;
    const struct result_field *plotted;

    /* Found by checking every combination. */
    int most_lanes;
    double most_values; /* particles times dimension times lanes */
    bool has_theory, has_set;

    field_set columns;
    int key_widths[MOST_VARIATIONS];
    struct curves *curves; /* NULL if nothing is plotted */
};

/* Reads the arguments and resolves every combination, so that none can fail hours later. The
 * caller clears the sweep either way. */
bool sweep_plan(struct sweep *sweep, const struct arguments *arguments, ds_error *error);
void sweep_clear(struct sweep *sweep);
/* The index of a varied key, or -1. */
int sweep_find(const struct sweep *sweep, const char *key);
/* Which of a variation's values a combination has. */
size_t sweep_digit(const struct sweep *sweep, size_t combination, size_t variation);
struct preset *sweep_preset(const struct sweep *sweep, size_t combination, ds_error *error);
/* Puts the combination's values in front of the message already there. */
bool sweep_blame(const struct sweep *sweep, size_t combination, ds_error *error);

/* Prints this shard's rows in order as they finish. If it is interrupted, it prints all that are
 * finished and fails. */
bool sweep_run(const struct sweep *sweep, ds_error *error);

/* sweep_rows_open chooses the columns and prints what comes before the first row. */
bool sweep_rows_open(struct sweep *sweep, ds_error *error);
void sweep_rows_write(const struct sweep *sweep, FILE *stream, size_t combination,
                      const struct sim *sim, const struct report *reports);
void sweep_rows_close(const struct sweep *sweep);
