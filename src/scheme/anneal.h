/* The schedule of preconditioned annealed Langevin (arXiv 2605.16473): at time t the target's
 * variances are widened by kappa(t) times the smoothing. */
#pragma once

#include "kernel/program.h"
#include "scheme/sampler.h"

/* Working arrays for one sampler, which it borrows, with room for a number of steps. */
struct annealer *annealer_new(const struct sampler *sampler, enum isa isa, int steps);
void annealer_free(struct annealer *annealer);
/* Completes the program for the step of length h that starts at `time`. The program borrows the
 * annealer's room for step `slot`. */
void annealer_fill(struct annealer *annealer, int slot, double time, double h,
                   struct program *program);

double anneal_kappa(const struct sampler *sampler, double time);
double anneal_least_variance(const struct target *target, int coordinate);
