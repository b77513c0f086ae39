/* cmocka, with comparisons that keep double precision and fail on NaN. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "driftscope.h"

#define assert_near(got, expected, tolerance) \
    check_between(got, (expected) - (tolerance), (expected) + (tolerance), #got, __FILE__, __LINE__)
#define assert_between(got, low, high) check_between(got, low, high, #got, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
/* For a call that fills `error` when it returns false or NULL. */
#define assert_ok(call, error) ((call) ? (void)0 : check_failed(&(error), __FILE__, __LINE__))

void check_between(double got, double low, double high, const char *what, const char *file,
                   int line);
void check_contains(const char *text, const char *part, const char *file, int line);
_Noreturn void check_failed(const ds_error *failure, const char *file, int line);
