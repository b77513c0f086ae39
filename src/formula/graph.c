#include "formula/graph.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/hash.h"

void graph_clear(struct graph *graph)
{
    free(graph->vertices);
    free(graph->slots);
    free(graph->scaled);
    *graph = (struct graph){0};
}

static uint64_t value_bits(const struct vertex *vertex)
{
    uint64_t bits;
    memcpy(&bits, &vertex->value, sizeof bits);
    return bits;
}

static bool same_vertex(const struct vertex *a, const struct vertex *b)
{
    return a->op == b->op && value_bits(a) == value_bits(b) &&
           memcmp(a->operands, b->operands, sizeof a->operands) == 0;
}

/* Where the vertex is listed, or else where it would be. */
static int *find_slot(const struct graph *graph, const struct vertex *vertex)
{
    uint64_t hash = hash_join(value_bits(vertex), (uint64_t)vertex->op);
    for (int k = 0; k < TAPE_OPERANDS; k++)
        hash = hash_join(hash, (uint64_t)vertex->operands[k]);
    for (;; hash++) {
        int *slot = &graph->slots[hash % (2 * (uint64_t)graph->capacity)];
        if (*slot == NO_VERTEX || same_vertex(&graph->vertices[*slot], vertex))
            return slot;
    }
}

static void grow(struct graph *graph)
{
    graph->capacity = graph->capacity ? 2 * graph->capacity : 64;
    graph->vertices = alloc_resize(graph->vertices, graph->capacity, sizeof *graph->vertices);
    graph->scaled = alloc_resize(graph->scaled, graph->capacity, sizeof *graph->scaled);
    graph->slots = alloc_resize(graph->slots, 2 * graph->capacity, sizeof *graph->slots);
    for (int i = 0; i < 2 * graph->capacity; i++)
        graph->slots[i] = NO_VERTEX;
    for (int i = 0; i < graph->count; i++)
        *find_slot(graph, &graph->vertices[i]) = i;
}

static int intern(struct graph *graph, struct vertex vertex)
{
    if (graph->count == graph->capacity)
        grow(graph);
    int *slot = find_slot(graph, &vertex);
    if (*slot == NO_VERTEX) {
        *slot = graph->count++;
        graph->vertices[*slot] = vertex;
    }
    return *slot;
}

static int leaf(struct graph *graph, int op, double value)
{
    return intern(graph, (struct vertex){op, {NO_VERTEX, NO_VERTEX, NO_VERTEX}, value});
}

int graph_constant(struct graph *graph, double value)
{
    return leaf(graph, VERTEX_CONSTANT, value);
}

int graph_coordinate(struct graph *graph, int coordinate)
{
    return leaf(graph, VERTEX_COORDINATE, coordinate);
}

bool graph_is_constant(const struct graph *graph, int vertex, double *value)
{
    if (graph->vertices[vertex].op != VERTEX_CONSTANT)
        return false;
    if (value)
        *value = graph->vertices[vertex].value;
    return true;
}

int graph_apply(struct graph *graph, int op, int a, int b, int c)
{
    struct vertex vertex = {op, {a, b, c}, 0};
    double values[TAPE_OPERANDS] = {0};
    for (int k = 0; k < TAPE_OPERANDS && vertex.operands[k] != NO_VERTEX; k++)
        if (!graph_is_constant(graph, vertex.operands[k], &values[k]))
            return intern(graph, vertex);
    if (op >= TAPE_OP_COUNT)
        return a;
    return graph_constant(graph, tape_fold_baseline(op, values[0], values[1], values[2]));
}

int graph_unary(struct graph *graph, int op, int a)
{
    return graph_apply(graph, op, a, NO_VERTEX, NO_VERTEX);
}

int graph_binary(struct graph *graph, int op, int a, int b)
{
    return graph_apply(graph, op, a, b, NO_VERTEX);
}

static int commuting(struct graph *graph, int op, int a, int b)
{
    return graph_binary(graph, op, a < b ? a : b, a < b ? b : a);
}

/* A product keeps its constant factor first and outermost, where it can meet other constants. */
struct multiple {
    double factor;
    int of; /* NO_VERTEX for a constant */
};

static struct multiple as_multiple(const struct graph *graph, int index)
{
    const struct vertex *vertex = &graph->vertices[index];
    double factor;
    if (graph_is_constant(graph, index, &factor))
        return (struct multiple){factor, NO_VERTEX};
    if (vertex->op == TAPE_MULTIPLY && graph_is_constant(graph, vertex->operands[0], &factor))
        return (struct multiple){factor, vertex->operands[1]};
    return (struct multiple){1, index};
}

static int from_multiple(struct graph *graph, double factor, int of)
{
    if (of == NO_VERTEX || factor == 0)
        return graph_constant(graph, factor);
    return factor == 1 ? of : graph_binary(graph, TAPE_MULTIPLY, graph_constant(graph, factor), of);
}

int graph_add(struct graph *graph, int a, int b)
{
    struct multiple left = as_multiple(graph, a), right = as_multiple(graph, b);
    if (left.factor == 0 || right.factor == 0)
        return left.factor == 0 ? b : a;
    if (left.of == right.of)
        return from_multiple(graph, left.factor + right.factor, left.of);
    return commuting(graph, TAPE_ADD, a, b);
}

int graph_subtract(struct graph *graph, int a, int b)
{
    return graph_add(graph, a, graph_times(graph, -1, b));
}

int graph_multiply(struct graph *graph, int a, int b)
{
    struct multiple left = as_multiple(graph, a), right = as_multiple(graph, b);
    double factor = left.factor * right.factor;
    if (left.factor != 0 && right.factor != 0 && !isnormal(factor))
        return commuting(graph, TAPE_MULTIPLY, a, b);
    if (left.of == NO_VERTEX || right.of == NO_VERTEX)
        return from_multiple(graph, factor, left.of == NO_VERTEX ? right.of : left.of);
    return from_multiple(graph, factor, commuting(graph, TAPE_MULTIPLY, left.of, right.of));
}

int graph_times(struct graph *graph, double factor, int a)
{
    return graph_multiply(graph, graph_constant(graph, factor), a);
}

int graph_divide(struct graph *graph, int a, int b)
{
    double divisor;
    if (!graph_is_constant(graph, a, NULL) && graph_is_constant(graph, b, &divisor) &&
        isnormal(1 / divisor))
        return graph_times(graph, 1 / divisor, a);
    return graph_binary(graph, TAPE_DIVIDE, a, b);
}
