/* driftscope: Langevin samplers on vector instructions and threads. See driftscope(3). */
#ifndef DRIFTSCOPE_H
#define DRIFTSCOPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DS_VERSION "0.1.0"

/* The values are the program's exit statuses. */
typedef enum ds_error_kind { DS_ERROR_RUNTIME = 1, DS_ERROR_INPUT = 2 } ds_error_kind;

/* Filled by any function that returns false or NULL. */
typedef struct ds_error {
    ds_error_kind kind;
    char message[512];
} ds_error;

#endif
