/* log(exp(a) + exp(b)) as typed is infinite some 38 standard deviations from a mixture's modes.
 * Here the largest exponent is carried beside the value, and comes out of the logarithm whole. */
#include "formula/graph.h"

static int exponent_or_zero(struct graph *graph, struct scaled value)
{
    return value.exponent == NO_VERTEX ? graph_constant(graph, 0) : value.exponent;
}

/* The larger term has weight 1, so one exponential serves both. */
static struct scaled scaled_sum(struct graph *graph, struct scaled a, struct scaled b)
{
    int first = exponent_or_zero(graph, a), second = exponent_or_zero(graph, b);
    int lead = graph_subtract(graph, first, second), one = graph_constant(graph, 1);
    int lag = graph_times(graph, -1, graph_unary(graph, TAPE_ABS, lead));
    int lesser = graph_unary(graph, TAPE_EXP, lag);
    int weight = graph_apply(graph, TAPE_SELECT, lead, one, lesser);
    int sum = graph_multiply(graph, a.mantissa, graph_binary(graph, VERTEX_WEIGHT, weight, first));
    weight = graph_apply(graph, TAPE_SELECT, lead, lesser, one);
    weight = graph_binary(graph, VERTEX_WEIGHT, weight, second);
    sum = graph_add(graph, sum, graph_multiply(graph, b.mantissa, weight));
    int larger = graph_binary(graph, TAPE_MAX, first, second);
    return (struct scaled){sum, graph_unary(graph, VERTEX_FROZEN, larger)};
}

static struct scaled scaled_product(struct graph *graph, struct scaled a, struct scaled b,
                                    bool dividing)
{
    int mantissa = (dividing ? graph_divide : graph_multiply)(graph, a.mantissa, b.mantissa);
    int first = exponent_or_zero(graph, a), second = exponent_or_zero(graph, b);
    return (struct scaled){mantissa, (dividing ? graph_subtract : graph_add)(graph, first, second)};
}

static struct scaled scale(struct graph *graph, int index)
{
    struct vertex vertex = graph->vertices[index];
    struct scaled plain = {index, NO_VERTEX};
    if (vertex.op == TAPE_EXP)
        return (struct scaled){graph_constant(graph, 1), vertex.operands[0]};
    if (vertex.op != TAPE_ADD && vertex.op != TAPE_MULTIPLY && vertex.op != TAPE_DIVIDE)
        return plain;
    struct scaled a = graph->scaled[vertex.operands[0]], b = graph->scaled[vertex.operands[1]];
    if (a.exponent == NO_VERTEX && b.exponent == NO_VERTEX)
        return plain;
    if (vertex.op == TAPE_ADD)
        return scaled_sum(graph, a, b);
    return scaled_product(graph, a, b, vertex.op == TAPE_DIVIDE);
}

int graph_log(struct graph *graph, int a)
{
    /* Each vertex is scaled once, however many logarithms there are. */
    while (graph->scaled_count <= a) {
        struct scaled next = scale(graph, graph->scaled_count);
        graph->scaled[graph->scaled_count++] = next;
    }
    struct scaled argument = graph->scaled[a];
    int logarithm = graph_unary(graph, TAPE_LOG, argument.mantissa);
    return graph_add(graph, logarithm, exponent_or_zero(graph, argument));
}
