/* A screenful of cells, with no terminal behind it. */
#pragma once

#include <stdint.h>
#include <stdio.h>

/* Colours are indices into theme.colours, so a terminal can prepare its pairs once per theme. */
struct cell {
    uint32_t glyph; /* a code point; 0 in the second column of a wide character */
    uint8_t foreground, background, attributes;
};

enum { ATTRIBUTE_BOLD = 1, ATTRIBUTE_DIM = 2, ATTRIBUTE_REVERSE = 4, ATTRIBUTE_UNDERLINE = 8 };

struct grid {
    int columns, rows;
    struct cell *cells; /* row by row */
};

/* A zeroed grid is empty and can be resized. */
void grid_resize(struct grid *grid, int columns, int rows);
/* Fills it with spaces. */
void grid_blank(struct grid *grid);
/* Frees the cells and leaves it empty. */
void grid_clear(struct grid *grid);
/* As UTF-8 lines without colour or trailing spaces. */
void grid_write_text(const struct grid *grid, FILE *stream);
