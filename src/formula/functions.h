/* The functions that a formula may call, in terms of the tape's few operations. */
#pragma once

#include "formula/graph.h"

/* Has one of `op`, `of_one` and `of_two`. */
struct function {
    const char *name;
    enum tape_op op;
    int (*of_one)(struct graph *graph, int a);
    int (*of_two)(struct graph *graph, int a, int b);
    bool chains; /* takes more arguments too, two at a time */
};

extern const struct function formula_functions[];
extern const size_t formula_function_count;

int function_power(struct graph *graph, int base, int exponent);
