/* One step of a scheme as data: the stages that the kernel runs on each block. */
#pragma once

#include <math.h>
#include <stdbool.h>

#include "kernel/coefficients.h"

/* What a move can read: the position, the velocity, the gradient and two fresh normals. */
enum term { TERM_X, TERM_V, TERM_G, TERM_Z, TERM_ZZ, TERM_COUNT };

/* New x and v as linear combinations of the terms, the same in every coordinate. A, B, O, U, an
 * Euler step and any run of them are all moves. */
struct move {
    double x[TERM_COUNT], v[TERM_COUNT];
    bool changes_x, changes_v, reads_gradient;
    int normals;
};

enum stage_kind {
    STAGE_MOVE,
    STAGE_ANNEAL,   /* a move with the program's coefficients for each coordinate */
    STAGE_GRADIENT, /* at the position */
    /* Draws u for each particle, moves freely for u * time, and takes the gradient where the old
     * one would have carried the particle. */
    STAGE_MIDPOINT,
    STAGE_REMAINDER, /* moves freely for (1 - u) * time */
    STAGE_HALT,      /* v = 0, whatever the rows held */
    STAGE_PROJECT,
    STAGE_REFLECT,
    STAGE_REMEMBER, /* the state that STAGE_ACCEPT may go back to */
    STAGE_ACCEPT,   /* the Metropolis test of a Langevin proposal of this time */
};

struct stage {
    enum stage_kind kind;
    int part; /* enum part_kind, for showing the step */
    double time;
    struct move move;
};

enum { PROGRAM_MAX_STAGES = 10 };

struct program {
    bool kinetic, wants_potential;
    double friction, temperature;
    int stage_count;
    struct stage stages[PROGRAM_MAX_STAGES];

    /* Annealing only: ANNEAL_ROWS rows of `stride` values, and the smoothed mixture. */
    int stride;
    const double *anneal, *precisions, *log_peaks;
};

static inline struct move program_anneal_move(const struct program *program, int coordinate)
{
    const double *column = program->anneal + coordinate;
    double noise = column[ANNEAL_NOISE * program->stride] * sqrt(program->temperature);
    return (struct move){.x = {[TERM_X] = column[ANNEAL_KEEP * program->stride],
                               [TERM_G] = column[ANNEAL_PULL * program->stride],
                               [TERM_Z] = noise},
                         .v[TERM_V] = 1,
                         .changes_x = true,
                         .reads_gradient = true,
                         .normals = 1};
}
