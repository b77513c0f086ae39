/* Results laid out for people. */
#pragma once

#include "cli/console.h"
#include "measure/report.h"
#include "sim/sim.h"

/* Two lines: the preset's name and title, then `what` is sampled. */
void summary_print_title(const struct preset *preset, const char *what);
/* On stderr, for output that has no place for words: how a data file was read, and why a W2 is
 * missing. The second returns whether it had anything to say. */
void summary_note_columns(const struct preset *preset);
bool summary_note_no_w2(const struct sim *sim, const struct report *reports,
                        struct progress *progress);
/* A row per field that applies, and a column per lane. */
void summary_print_run(const struct sim *sim, const struct report *reports, unsigned measures);
