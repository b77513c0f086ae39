/* A page to draw on, measured in points from the top left, whatever its format. */
#pragma once

#include <cairo.h>
#include <stdio.h>

#include "view/theme.h"

enum format { FORMAT_PNG, FORMAT_SVG, FORMAT_PDF, FORMAT_GIF, FORMAT_TEXT, FORMAT_COUNT };

/* By the path's extension, among the formats up to `last`. */
bool format_of_path(const char *path, enum format last, enum format *format, ds_error *error);

struct box {
    double left, top, width, height;
};

static inline double box_right(struct box box)
{
    return box.left + box.width;
}

static inline double box_bottom(struct box box)
{
    return box.top + box.height;
}

struct memory {
    FILE *stream;
    char *bytes;
    size_t size;
};

struct canvas {
    cairo_t *cairo;
    struct theme theme;
    enum format format;
    double width, height, pixels_per_point;
    struct memory document, svg_text;
    struct _FcFontSet *fonts; /* in order of preference; found when first needed */
};

/* A NULL theme stands for the one made for paper. */
struct canvas *canvas_new(enum format format, double width, double height,
                          const struct theme *theme, ds_error *error);
void canvas_free(struct canvas *canvas);
void canvas_clear(struct canvas *canvas);
/* False if anything drawn so far has failed. */
bool canvas_check(const struct canvas *canvas, ds_error *error);
/* Ends a PNG, SVG or PDF page. A failure to write is left for the stream to report. */
bool canvas_write(struct canvas *canvas, FILE *stream, ds_error *error);

enum dash { DASH_SOLID, DASH_LONG, DASH_MIXED, DASH_SHORT, DASH_DOTTED, DASH_COUNT };

struct pen {
    enum ink ink;
    double width;
    enum dash dash;
    double fade; /* 0 is opaque */
};

void canvas_ink(struct canvas *canvas, enum ink ink, double opacity);
/* Draws the current path. */
void canvas_stroke(struct canvas *canvas, struct pen pen);
void canvas_line(struct canvas *canvas, struct point from, struct point to, struct pen pen);
void canvas_fill(struct canvas *canvas, struct box box, enum ink ink, double opacity);
/* Adds a dot to the current path, for canvas_paint_dots with the same diameter. */
void canvas_add_dot(struct canvas *canvas, struct point at, double diameter);
void canvas_paint_dots(struct canvas *canvas, enum ink ink, double diameter);
void canvas_dot(struct canvas *canvas, struct point at, enum ink ink, double diameter);
/* Until cairo_restore. Text is not clipped. */
void canvas_clip(struct canvas *canvas, struct box box);
