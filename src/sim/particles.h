/* The state of a lane's particles, in blocks (kernel/block.h). */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct particles {
    size_t count;
    int dim;
    double *x;
    double *v;        /* NULL unless the scheme is kinetic */
    double *gradient; /* NULL unless the scheme carries one from step to step */
    uint32_t *streams;
};
