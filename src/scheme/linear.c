#include "scheme/linear.h"

#include <gsl/gsl_integration.h>
#include <math.h>

#include "scheme/plan.h"

static const struct square IDENTITY = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

static struct square product(const struct square *a, const struct square *b)
{
    struct square result;
    for (int i = 0; i < LINEAR_SIZE; i++)
        for (int j = 0; j < LINEAR_SIZE; j++)
            result.at[i][j] =
                a->at[i][0] * b->at[0][j] + a->at[i][1] * b->at[1][j] + a->at[i][2] * b->at[2][j];
    return result;
}

struct square square_sandwich(const struct square *a, const struct square *middle,
                              const struct square *b)
{
    struct square left = product(a, middle), transposed;
    for (int i = 0; i < LINEAR_SIZE; i++)
        for (int j = 0; j < LINEAR_SIZE; j++)
            transposed.at[i][j] = b->at[j][i];
    return product(&left, &transposed);
}

void square_add(struct square *sum, double weight, const struct square *term)
{
    for (int i = 0; i < LINEAR_SIZE; i++)
        for (int j = 0; j < LINEAR_SIZE; j++)
            sum->at[i][j] += weight * term->at[i][j];
}

static void follow(struct linear_map *map, const struct square *matrix)
{
    map->matrix = product(matrix, &map->matrix);
    map->noise = square_sandwich(matrix, &map->noise, matrix);
}

static void follow_move(struct linear_map *map, const struct move *move)
{
    const double *x = move->x, *v = move->v;
    follow(map,
           &(struct square){
               {{x[TERM_X], x[TERM_V], x[TERM_G]}, {v[TERM_X], v[TERM_V], v[TERM_G]}, {0, 0, 1}}});
    for (int k = TERM_Z; k < TERM_COUNT; k++)
        square_add(
            &map->noise, 1,
            &(struct square){{{x[k] * x[k], x[k] * v[k], 0}, {x[k] * v[k], v[k] * v[k], 0}}});
}

/* g = L (x - lag g), plus its noise. */
static void follow_gradient(struct linear_map *map, double curvature, double lag, double noise)
{
    follow(map, &(struct square){{{1, 0, 0}, {0, 1, 0}, {curvature, 0, -curvature * lag}}});
    map->noise.at[LINEAR_G][LINEAR_G] += noise * noise;
}

static void place_nodes(struct linear_step *step, double h)
{
    const struct program *program = step->program;
    /* Overdamped moments are quadratic in u; kinetic ones vary as exp(-friction h u). */
    step->nodes = !program->kinetic ? 2 : program->friction * h < 1 ? 8 : LINEAR_MAX_NODES;
    gsl_integration_glfixed_table *table = gsl_integration_glfixed_table_alloc((size_t)step->nodes);
    for (int node = 0; node < step->nodes; node++) {
        double u, unused;
        gsl_integration_glfixed_point(0, 1, (size_t)node, &u, &step->weights[node], table);
        step->before[node] = program_free_motion(program, u * h, isa_best(), &step->lags[node]);
        step->after[node] = program_free_motion(program, (1 - u) * h, isa_best(), &unused);
    }
    gsl_integration_glfixed_table_free(table);
}

bool linear_step_prepare(struct linear_step *step, const struct program *program,
                         double gradient_noise)
{
    step->program = program;
    step->gradient_noise = gradient_noise;
    step->nodes = 1;
    step->weights[0] = 1;
    for (int k = 0; k < program->stage_count; k++) {
        enum stage_kind kind = program->stages[k].kind;
        if (kind == STAGE_PROJECT || kind == STAGE_REFLECT || kind == STAGE_ACCEPT)
            return false;
        if (kind == STAGE_MIDPOINT)
            place_nodes(step, program->stages[k].time);
    }
    return true;
}

struct linear_map linear_step_map(const struct linear_step *step, int node, double curvature,
                                  int coordinate)
{
    const struct program *program = step->program;
    struct linear_map map = {.matrix = IDENTITY};
    if (program->precisions)
        curvature = program->precisions[coordinate];
    for (int k = 0; k < program->stage_count; k++) {
        const struct stage *stage = &program->stages[k];
        if (stage->kind == STAGE_MOVE) {
            follow_move(&map, &stage->move);
        } else if (stage->kind == STAGE_ANNEAL) {
            struct move move = program_anneal_move(program, coordinate);
            follow_move(&map, &move);
        } else if (stage->kind == STAGE_GRADIENT) {
            follow_gradient(&map, curvature, 0, step->gradient_noise);
        } else if (stage->kind == STAGE_MIDPOINT) {
            follow_move(&map, &step->before[node]);
            follow_gradient(&map, curvature, step->lags[node], step->gradient_noise);
        } else if (stage->kind == STAGE_REMAINDER) {
            follow_move(&map, &step->after[node]);
        }
    }
    return map;
}
