#include "view/cloud.h"

#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "base/hash.h"

/* Each bin goes to one dot, from a place within it that its first particle picks. */
static void resample(struct shading *shading, int width, int height)
{
    const struct raster *raster = shading->raster;
    const struct window *window = &raster->window;
    size_t area = (size_t)width * height;
    uint32_t *counts = alloc_zeroed(2 * area, sizeof *counts), *firsts = counts + area;
    struct point corner = board_place(&shading->board, (struct point){window->left, window->top});
    struct point far = board_place(&shading->board, (struct point){window->right, window->bottom});
    for (int bin = 0; bin < raster->columns * raster->rows; bin++) {
        if (!raster->counts[bin])
            continue;
        uint64_t jitter = hash_mix(raster->firsts[bin] + HASH_GOLDEN);
        int column = bin % raster->columns, row = bin / raster->columns;
        double x = corner.x +
                   (far.x - corner.x) * (column + (double)(jitter & 255) / 256) / raster->columns;
        double y =
            corner.y + (far.y - corner.y) * (row + (double)(jitter >> 56) / 256) / raster->rows;
        if (!(x >= 0 && x < width && y >= 0 && y < height))
            continue;
        size_t dot = (size_t)y * width + (size_t)x;
        if (!counts[dot] || raster->firsts[bin] < firsts[dot])
            firsts[dot] = raster->firsts[bin];
        counts[dot] += raster->counts[bin];
    }
    shading->counts = shading->resampled = counts;
    shading->firsts = firsts;
}

/* One pass of 1 2 1 each way, which repeats the edges. */
static void smooth(float *field, float *spare, int width, int height)
{
    for (int y = 0; y < height; y++) {
        const float *row = field + y * width;
        const float *above = y ? row - width : row, *below = y + 1 < height ? row + width : row;
        for (int x = 0; x < width; x++)
            spare[y * width + x] = above[x] + 2 * row[x] + below[x];
    }
    for (int y = 0; y < height; y++) {
        const float *row = spare + y * width;
        float before = row[0];
        for (int x = 0; x < width; before = row[x++])
            field[y * width + x] = (before + 2 * row[x] + row[x + (x + 1 < width)]) / 16;
    }
}

struct shading cloud_shade(const struct board *board, const struct raster *raster)
{
    struct shading shading = {*board, raster, raster->counts, raster->firsts, NULL, NULL, 0};
    int width = board->area.width, height = 2 * board->area.height;
    if (raster->columns != 2 * width || raster->rows != 2 * height ||
        board->window.left != raster->window.left || board->window.top != raster->window.top)
        resample(&shading, 2 * width, 2 * height);

    shading.density = alloc_resize(NULL, 2 * (size_t)width * height, sizeof *shading.density);
    uint64_t total = 0, pairs = 0;
    for (int y = 0; y < height; y++) {
        const uint32_t *upper = shading.counts + 4 * y * width, *lower = upper + 2 * width;
        for (int x = 0; x < width; x++) {
            uint32_t count = upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1];
            shading.density[y * width + x] = (float)count;
            total += count;
            pairs += (uint64_t)count * count - count;
        }
    }
    /* A particle's mean number of neighbours is half the peak of a Gaussian. Unlike the fullest
     * cell, it hardly flickers. */
    shading.peak = fmax(0.2, total ? 2 * (double)pairs / (double)total : 0);
    int passes = shading.peak < 5 ? 4 : shading.peak < 20 ? 2 : shading.peak < 400 ? 1 : 0;
    while (passes--)
        smooth(shading.density, shading.density + width * height, width, height);
    return shading;
}

void cloud_release(struct shading *shading)
{
    free(shading->resampled);
    free(shading->density);
}

/* The highest peak, but a cloud drawn to a point must not dim the others. One that is leaving the
 * picture has no say in that. */
double cloud_shared_peak(const struct shading *shadings, int count)
{
    double highest = 0, lowest = INFINITY;
    for (const struct shading *at = shadings; at < shadings + count && at->raster; at++) {
        double peak = at->peak / (double)at->raster->particles;
        highest = fmax(highest, peak);
        if (at->raster->off_screen <= at->raster->particles / 10)
            lowest = fmin(lowest, peak);
    }
    return fmin(highest, 2.5 * lowest);
}

/* `shade` runs from 0 to 1. Few levels make long runs of one colour, which is what a terminal
 * draws quickly. */
static int ramp_ink(const struct screen *screen, float shade, int levels, int lowest)
{
    if (screen->ui->frugal)
        levels = 2, lowest = RAMP_LEVELS / 3;
    int level = (int)(shade * (float)levels);
    level = level < levels ? level : levels - 1;
    return INK_RAMP + lowest + level * (RAMP_LEVELS - 1 - lowest) / (levels - 1);
}

static uint32_t shade_glyph(const uint32_t *glyphs, int count, float shade)
{
    return glyphs[int_min((int)(shade * (float)count), count - 1)];
}

/* Where a row of dots crosses the set, which is convex. */
struct span {
    float left, right;
};

static struct span *spans_of(const struct board *board, const struct polyline *boundary)
{
    int rows = DOTS_DOWN * board->area.height;
    struct span *spans = alloc_resize(NULL, (size_t)rows, sizeof *spans);
    for (int row = 0; row < rows; row++)
        spans[row] = boundary->count ? (struct span){INFINITY, -INFINITY}
                                     : (struct span){-INFINITY, INFINITY};
    for (size_t i = 1; i < boundary->count; i++) {
        struct point a = board_place(board, boundary->points[i - 1]);
        struct point b = board_place(board, boundary->points[i]);
        double top = fmin(fmax(ceil(fmin(a.y, b.y) - 0.5), 0), rows), bottom = fmax(a.y, b.y);
        for (int row = (int)top; row < rows && row + 0.5 < bottom; row++) {
            float x =
                (float)fmax(-1, fmin(a.x + (b.x - a.x) * (row + 0.5 - a.y) / (b.y - a.y), 1e9));
            spans[row] = (struct span){fminf(spans[row].left, x), fmaxf(spans[row].right, x)};
        }
    }
    return spans;
}

struct dots {
    unsigned lit, outside; /* braille bits */
    float shades[2];       /* of the upper and lower half */
};

static const unsigned half_bits[2] = {0x1b, 0xe4};

/* The power 3/4, up to 1: enough to lift the tails without flattening the core. */
static float shade_of(float share)
{
    float root = share < 1 ? sqrtf(share) : 1;
    return root * sqrtf(root);
}

/* Shows the first particles only, fewer of them where the cloud is denser. A crowd stays porous
 * and keeps its motion, while a lone outlier is always drawn. */
static struct dots dots_of_cell(const struct shading *shading, const struct span *spans, int x,
                                int y, float top)
{
    struct dots dots = {0};
    int width = shading->board.area.width;
    bool solid = shading->board.screen->ui->glyphs != GLYPHS_BRAILLE; /* a gap would be a hole */
    for (int half = 0; half < 2; half++) {
        float density = shading->density[(2 * y + half) * width + x];
        if (density <= 0)
            continue;
        dots.shades[half] = shade_of(density / top);
        float share = density / (top < shading->peak ? top : (float)shading->peak);
        float wanted = 0.07F + (solid ? 60 * share : 5 * shade_of(share));
        float shown = wanted / density * (float)shading->raster->particles;
        for (int i = 0; i < 4; i++) {
            int across = DOTS_ACROSS * x + i % 2, down = DOTS_DOWN * y + 2 * half + i / 2;
            int dot = down * DOTS_ACROSS * width + across;
            unsigned lit = (shading->counts[dot] > 0) & ((float)shading->firsts[dot] < shown);
            unsigned out = ((float)across + 0.5F < spans[down].left) |
                           ((float)across + 0.5F > spans[down].right);
            dots.lit |= lit * braille_bit(i % 2, down % DOTS_DOWN);
            dots.outside |= (lit & out) * braille_bit(i % 2, down % DOTS_DOWN);
        }
    }
    return dots;
}

static struct cell cell_of_dots(const struct screen *screen, struct dots dots)
{
    static const uint32_t letters[] = {'.', ':', ':', '*', '*', '#'};
    enum { LEVELS = 6, LOWEST = 1 };
    float shade = (dots.shades[0] + dots.shades[1]) / 2;
    bool outside = dots.outside == dots.lit;
    bool crossed = outside && shade > 0.04F; /* crosses would make a thin tail look heavy */
    uint8_t ink = outside ? INK_OUTSIDE : ramp_ink(screen, shade, LEVELS, LOWEST);
    /* Without colour, lines stand out by being brighter than all but the densest dots. */
    uint8_t weight = screen->ui->colour || shade > 0.75F ? 0 : ATTRIBUTE_DIM;
    if (screen->ui->glyphs == GLYPHS_BRAILLE)
        return (struct cell){BRAILLE | dots.lit, ink, INK_BACKGROUND, weight};
    if (screen_ascii(screen))
        return (struct cell){crossed ? 'x' : shade_glyph(letters, COUNT_OF(letters), shade), ink,
                             INK_BACKGROUND, 0};
    if (!screen->ui->colour)
        return (struct cell){crossed ? U'×' : shade_glyph(U"·░░▒▓█", 6, shade), ink, INK_BACKGROUND,
                             0};
    if (outside)
        return (struct cell){shade_glyph(U"·░░▒▒▒▓▓", 8, shade), ink, INK_BACKGROUND, 0};
    int halves[2];
    for (int half = 0; half < 2; half++) {
        unsigned lit = dots.lit & half_bits[half];
        halves[half] = !lit ? INK_BACKGROUND
                       : lit == (dots.outside & half_bits[half])
                           ? INK_OUTSIDE
                           : ramp_ink(screen, dots.shades[half], RAMP_LEVELS, 0);
    }
    return board_halves(screen, halves[0], halves[1]);
}

void cloud_draw(const struct shading *shading, double peak, const struct polyline *boundary)
{

    const struct screen *screen = shading->board.screen;
    struct rect area = shading->board.area;
    struct span *spans = spans_of(&shading->board, boundary);
    float top = (float)(peak * (double)shading->raster->particles);
    for (int y = 0; y < area.height; y++) {
        struct cell *row = screen_cell(screen, area.x, area.y + y);
        for (int x = 0, last = -1; x < area.width; x++) {
            struct dots dots = dots_of_cell(shading, spans, x, y, top);
            if (!dots.lit)
                continue;
            row[x] = cell_of_dots(screen, dots);
            /* A short gap takes the colour before it, which saves the terminal two changes. */
            for (int gap = last + 1; last >= 0 && x - last <= 4 && gap < x; gap++)
                row[gap].foreground = row[last].foreground;
            last = x;
        }
    }
    free(spans);
}

void cloud_draw_density(const struct shading *shading, double peak)
{
    const struct screen *screen = shading->board.screen;
    struct rect area = shading->board.area;
    float top = (float)(peak * (double)shading->raster->particles), faintest = 0.13F;
    for (int y = 0; y < area.height; y++) {
        struct cell *row = screen_cell(screen, area.x, area.y + y);
        for (int x = 0; x < area.width; x++) {
            float mean = 0;
            int halves[2];
            for (int half = 0; half < 2; half++) {
                float shade = sqrtf(shading->density[(2 * y + half) * area.width + x] / top);
                shade = shade < 1 ? (shade - faintest) / (1 - faintest) : 1;
                halves[half] = shade > 0 ? ramp_ink(screen, shade, RAMP_LEVELS, 0) : INK_BACKGROUND;
                mean += shade / 2;
            }
            if (screen->ui->colour && !screen_ascii(screen))
                row[x] = board_halves(screen, halves[0], halves[1]);
            else if (mean > 0)
                row[x] =
                    (struct cell){screen_ascii(screen) ? shade_glyph(U".:=+*#@", 7, mean)
                                                       : shade_glyph(U"░▒▓█", 4, mean),
                                  ramp_ink(screen, mean, RAMP_LEVELS / 2, 1), INK_BACKGROUND, 0};
        }
    }
}
