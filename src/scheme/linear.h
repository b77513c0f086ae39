/* On a quadratic potential every unadjusted step is a linear map plus noise. This reads that map
 * off a program, for one direction of curvature L. The state is (x, v, g): keeping the gradient in
 * it makes the map exact for schemes that use one noisy gradient in two steps. */
#pragma once

#include "kernel/program.h"

enum { LINEAR_X, LINEAR_V, LINEAR_G, LINEAR_SIZE };

struct square {
    double at[LINEAR_SIZE][LINEAR_SIZE];
};

struct linear_map {
    struct square matrix, noise; /* the noise's covariance */
};

/* A randomised midpoint has one map for each u, and is averaged over Gauss-Legendre nodes. */
enum { LINEAR_MAX_NODES = 24 };

struct linear_step {
    const struct program *program;
    double gradient_noise;
    int nodes;
    double weights[LINEAR_MAX_NODES], lags[LINEAR_MAX_NODES];
    struct move before[LINEAR_MAX_NODES], after[LINEAR_MAX_NODES]; /* free motion round u */
};

/* Borrows the program. False if it is not linear: it has a wall or a Metropolis test. */
bool linear_step_prepare(struct linear_step *step, const struct program *program,
                         double gradient_noise);
/* An annealing program gives its own curvature for the coordinate. */
struct linear_map linear_step_map(const struct linear_step *step, int node, double curvature,
                                  int coordinate);

/* a middle b' */
struct square square_sandwich(const struct square *a, const struct square *middle,
                              const struct square *b);
void square_add(struct square *sum, double weight, const struct square *term);
