/* Strict reading and exact writing of numbers, with a decimal point in every locale. */
#pragma once

#include <locale.h>

#include "base/error.h"

enum { NUMBER_TEXT = 32 };

/* The whole text must be one finite decimal number. */
bool number_parse(const char *text, double *value, ds_error *error);
/* A whole number from 0 to 2^64 - 1, exactly; "1e6" is one. */
bool number_parse_count(const char *text, uint64_t *value, ds_error *error);

/* The shortest text that reads back as the same double, also in PyYAML. Returns `text`. */
const char *number_exact(char text[NUMBER_TEXT], double value);
/* For people: `digits` significant digits, "1e6" for "1e+06", and "-" for a value that is not
 * finite. Returns `text`. */
const char *number_rounded(char text[NUMBER_TEXT], double value, int digits);

/* Until the end of the enclosing block, printf and strtod on this thread use a decimal point. */
#define WITH_DECIMAL_POINT                                                         \
    locale_t locale_before __attribute__((cleanup(number_leave_locale), unused)) = \
        number_enter_locale()
locale_t number_enter_locale(void);
void number_leave_locale(const locale_t *before);

/* By value, unlike memcmp: 0 equals -0. */
bool numbers_equal(const double *a, const double *b, size_t count);
