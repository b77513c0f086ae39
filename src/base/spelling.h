/* How people and their programs spell a table. */
#pragma once

#include <stdbool.h>

/* The first of semicolon, tab, bar, comma and space that most of the opening lines have. */
char spelling_separator(const char *text, const char *end);
/* Empty, NA, #DIV/0! and their kin. */
bool spelling_is_missing(const char *cell);
/* Broken numbers count too, so that a damaged first row is reported and not taken for names. */
bool spelling_is_data(const char *cell);
/* As 5kg and #NV do, but also names such as 1st. */
bool spelling_starts_like_data(const char *cell);
/* Whether the point or comma at `mark` could separate thousands, as in 1,234. */
bool spelling_may_be_grouped(const char *cell, const char *mark);
