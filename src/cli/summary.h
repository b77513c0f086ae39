/* Results laid out for people. */
#pragma once

#include "sim/report.h"
#include "sim/sim.h"

/* Two lines: the preset's name and title, then `what` is sampled. */
void summary_print_title(const struct preset *preset, const char *what);
/* A row per field that applies, and a column per lane. */
void summary_print_run(const struct sim *sim, const struct report *reports, unsigned measures);
