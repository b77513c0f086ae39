#include "export/canvas.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <fontconfig/fontconfig.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/alloc.h"

enum { PNG_DPI = 300, GIF_DPI = 126 };

bool format_of_path(const char *path, enum format last, enum format *format, ds_error *error)
{
    static const char *const extensions[FORMAT_COUNT] = {".png", ".svg", ".pdf", ".gif", ".txt"};
    const char *dot = strrchr(path, '.');
    char known[64] = "";
    for (*format = 0; *format <= last; ++*format) {
        if (dot && strcasecmp(dot, extensions[*format]) == 0)
            return true;
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s",
                 used ? (*format == last ? " or " : ", ") : "", extensions[*format]);
    }
    return error_input(error, "%.300s: the name must end in %s", path, known);
}

static cairo_status_t write_bytes(void *stream, const unsigned char *bytes, unsigned size)
{
    fwrite(bytes, 1, size, stream);
    return CAIRO_STATUS_SUCCESS;
}

static void memory_open(struct memory *memory)
{
    memory->stream = open_memstream(&memory->bytes, &memory->size);
    if (!memory->stream)
        abort();
}

static void memory_close(struct memory *memory)
{
    if (memory->stream)
        fclose(memory->stream);
    free(memory->bytes);
}

static cairo_surface_t *new_surface(struct canvas *canvas)
{
    if (canvas->format == FORMAT_PNG || canvas->format == FORMAT_GIF) {
        canvas->pixels_per_point = (canvas->format == FORMAT_PNG ? PNG_DPI : GIF_DPI) / 72.0;
        return cairo_image_surface_create(CAIRO_FORMAT_RGB24,
                                          (int)lround(canvas->width * canvas->pixels_per_point),
                                          (int)lround(canvas->height * canvas->pixels_per_point));
    }
    canvas->pixels_per_point = 1;
    memory_open(&canvas->document);
    if (canvas->format == FORMAT_SVG) {
        memory_open(&canvas->svg_text);
        return cairo_svg_surface_create_for_stream(write_bytes, canvas->document.stream,
                                                   canvas->width, canvas->height);
    }
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(
        write_bytes, canvas->document.stream, canvas->width, canvas->height);
    /* Without a date, the same run gives the same bytes. */
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "driftscope " DS_VERSION);
    return surface;
}

struct canvas *canvas_new(enum format format, double width, double height,
                          const struct theme *theme, ds_error *error)
{
    struct theme paper;
    if (!theme && !theme_load(&paper, "paper", error))
        return NULL;
    struct canvas *canvas = alloc_zeroed(1, sizeof *canvas);
    *canvas = (struct canvas){
        .theme = theme ? *theme : paper, .format = format, .width = width, .height = height};
    cairo_surface_t *surface = new_surface(canvas);
    canvas->cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_scale(canvas->cairo, canvas->pixels_per_point, canvas->pixels_per_point);
    cairo_set_line_join(canvas->cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(canvas->cairo, CAIRO_LINE_CAP_ROUND);

    /* Unhinted text has the same width in every format, whatever the desktop's settings. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(canvas->cairo, options);
    cairo_font_options_destroy(options);

    canvas_clear(canvas);
    if (canvas_check(canvas, error))
        return canvas;
    canvas_free(canvas);
    return NULL;
}

void canvas_free(struct canvas *canvas)
{
    if (!canvas)
        return;
    cairo_destroy(canvas->cairo);
    memory_close(&canvas->document);
    memory_close(&canvas->svg_text);
    if (canvas->fonts)
        FcFontSetDestroy(canvas->fonts);
    free(canvas);
}

void canvas_clear(struct canvas *canvas)
{
    canvas_ink(canvas, INK_BACKGROUND, 1);
    cairo_paint(canvas->cairo);
}

static bool check_status(cairo_status_t status, ds_error *error)
{
    return status == CAIRO_STATUS_SUCCESS ||
           error_runtime(error, "cannot draw the figure: %s", cairo_status_to_string(status));
}

bool canvas_check(const struct canvas *canvas, ds_error *error)
{
    return check_status(cairo_status(canvas->cairo), error);
}

/* cairo numbers surfaces and images by how many the process has made. Counting them afresh gives
 * the same bytes whatever was drawn before. */
static void write_renumbered(FILE *stream, const char *text, const char *end)
{
    unsigned long seen[2 * MAX_LANES];
    size_t count = 0;
    for (const char *at = text; (at = strpbrk(at + 1, "\"#")) && at < end;) {
        size_t name = strncmp(at + 1, "surface", 7) == 0 ? 8
                      : strncmp(at + 1, "image", 5) == 0 ? 6
                                                         : 0;
        if (!name || count == COUNT_OF(seen))
            continue;
        char *after;
        size_t index = 0;
        seen[count] = strtoul(at + name, &after, 10);
        while (seen[index] != seen[count])
            index++;
        count += index == count;
        fprintf(stream, "%.*s%zu", (int)(at + name - text), text, index);
        text = after;
    }
    fwrite(text, 1, (size_t)(end - text), stream);
}

/* cairo turns text into outlines, so it was kept aside and goes in before the closing tag. */
static void write_svg(struct canvas *canvas, FILE *stream)
{
    fflush(canvas->svg_text.stream);
    const char *document = canvas->document.bytes, *closing_tag = strrchr(document, '<');
    write_renumbered(stream, document, closing_tag);
    fprintf(stream, "<g font-family=\"'DejaVu Sans', Verdana, sans-serif\">\n%s</g>\n%s",
            canvas->svg_text.bytes, closing_tag);
}

bool canvas_write(struct canvas *canvas, FILE *stream, ds_error *error)
{
    cairo_surface_t *surface = cairo_get_target(canvas->cairo);
    if (!canvas_check(canvas, error))
        return false;
    if (canvas->format == FORMAT_PNG)
        return check_status(cairo_surface_write_to_png_stream(surface, write_bytes, stream), error);
    cairo_surface_finish(surface);
    if (!check_status(cairo_surface_status(surface), error))
        return false;
    fflush(canvas->document.stream);
    if (canvas->format == FORMAT_SVG)
        write_svg(canvas, stream);
    else
        fwrite(canvas->document.bytes, 1, canvas->document.size, stream);
    return true;
}

void canvas_ink(struct canvas *canvas, enum ink ink, double opacity)
{
    uint32_t colour = canvas->theme.colours[ink];
    cairo_set_source_rgba(canvas->cairo, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0,
                          (colour & 0xff) / 255.0, opacity);
}

void canvas_stroke(struct canvas *canvas, struct pen pen)
{
    static const double patterns[DASH_COUNT][4] = {[DASH_LONG] = {5, 2.6, 5, 2.6},
                                                   [DASH_MIXED] = {5, 2.4, 0.1, 2.4},
                                                   [DASH_SHORT] = {1.5, 2.4, 1.5, 2.4},
                                                   [DASH_DOTTED] = {0.1, 1.9, 0.1, 1.9}};
    canvas_ink(canvas, pen.ink, 1 - pen.fade);
    cairo_set_line_width(canvas->cairo, pen.width);
    cairo_set_dash(canvas->cairo, patterns[pen.dash], pen.dash == DASH_SOLID ? 0 : 4, 0);
    cairo_stroke(canvas->cairo);
}

void canvas_line(struct canvas *canvas, struct point from, struct point to, struct pen pen)
{
    cairo_move_to(canvas->cairo, from.x, from.y);
    cairo_line_to(canvas->cairo, to.x, to.y);
    canvas_stroke(canvas, pen);
}

void canvas_fill(struct canvas *canvas, struct box box, enum ink ink, double opacity)
{
    canvas_ink(canvas, ink, opacity);
    cairo_rectangle(canvas->cairo, box.left, box.top, box.width, box.height);
    cairo_fill(canvas->cairo);
}

/* A GIF compresses far better with dots on whole pixels. Elsewhere a dot is a very short stroke
 * with round ends, which takes a sixth of the bytes of a circle. */
void canvas_add_dot(struct canvas *canvas, struct point at, double diameter)
{
    if (canvas->format == FORMAT_GIF) {
        double scale = canvas->pixels_per_point, side = fmax(1, round(0.8 * diameter * scale));
        cairo_rectangle(canvas->cairo, round(at.x * scale - side / 2) / scale,
                        round(at.y * scale - side / 2) / scale, side / scale, side / scale);
        return;
    }
    cairo_move_to(canvas->cairo, round(16 * at.x) / 16, round(16 * at.y) / 16);
    cairo_rel_line_to(canvas->cairo, 1.0 / 16, 0);
}

void canvas_paint_dots(struct canvas *canvas, enum ink ink, double diameter)
{
    if (canvas->format == FORMAT_GIF) {
        canvas_ink(canvas, ink, 1);
        cairo_fill(canvas->cairo);
    } else {
        canvas_stroke(canvas, (struct pen){.ink = ink, .width = diameter});
    }
}

void canvas_dot(struct canvas *canvas, struct point at, enum ink ink, double diameter)
{
    canvas_ink(canvas, ink, 1);
    cairo_arc(canvas->cairo, at.x, at.y, diameter / 2, 0, 2 * M_PI);
    cairo_fill(canvas->cairo);
}

void canvas_clip(struct canvas *canvas, struct box box)
{
    /* On whole pixels, cairo needs no mask. */
    double scale = canvas->pixels_per_point;
    if (canvas->document.stream)
        scale = 16;
    double left = round(box.left * scale), top = round(box.top * scale);
    cairo_save(canvas->cairo);
    cairo_rectangle(canvas->cairo, left / scale, top / scale,
                    (round(box_right(box) * scale) - left) / scale,
                    (round(box_bottom(box) * scale) - top) / scale);
    cairo_clip(canvas->cairo);
}
