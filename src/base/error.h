/* Filling a ds_error. Each returns false, so that a failure is `return error_input(...)`.
 * `error` may be NULL where only the verdict matters. */
#pragma once

#include "driftscope.h"

#define PRINTF_LIKE(format_at) __attribute__((format(printf, (format_at), (format_at) + 1)))

bool error_input(ds_error *error, const char *format, ...) PRINTF_LIKE(2);
bool error_runtime(ds_error *error, const char *format, ...) PRINTF_LIKE(2);
/* Puts context, such as "fast.yaml:3:4: h: ", in front of the message already there. */
bool error_prefix(ds_error *error, const char *format, ...) PRINTF_LIKE(2);
