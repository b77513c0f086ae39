/* A chart in text, for the end of a sweep's table. */
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "cli/console.h"
#include "cli/curves.h"
#include "view/ticks.h"

enum { ROWS = 14, COLUMNS = 66, MARGIN = 9 };

struct axis {
    struct range range;
    bool logarithmic;
    int cells;
};

/* Lines are drawn in braille, two dots by four to a cell. */
struct plot_cell {
    unsigned char dots;
    bool marked;
    size_t series;
};

struct plot {
    struct axis x, y;
    bool unicode;
    struct plot_cell cells[ROWS][COLUMNS];
};

static void axis_include(struct axis *axis, double value)
{
    if (isfinite(value) && (value > 0 || !axis->logarithmic))
        axis->range = (struct range){fmin(axis->range.low, value), fmax(axis->range.high, value)};
}

static void axis_pad(struct axis *axis, double share)
{
    double low = axis->range.low, high = axis->range.high;
    double factor = fmax(pow(high / low, share), 1.02);
    double margin = high > low ? share * (high - low) : fmax(0.1 * fabs(low), 0.1);
    axis->range = axis->logarithmic ? (struct range){low / factor, high * factor}
                                    : (struct range){low - margin, high + margin};
}

/* In cells from the left or the bottom. */
static double axis_place(const struct axis *axis, double value)
{
    double low = axis->range.low, high = axis->range.high;
    return axis->cells *
           (axis->logarithmic ? log(value / low) / log(high / low) : (value - low) / (high - low));
}

static struct ticks axis_ticks(const struct axis *axis, int most)
{
    struct ticks ticks =
        axis->logarithmic ? ticks_logarithmic(axis->range, most) : (struct ticks){0};
    return ticks.count >= 2 ? ticks : ticks_linear(axis->range, most);
}

static void put(struct plot *plot, double x, double y, size_t series, bool marked)
{
    static const unsigned char bits[4][2] = {
        {0x40, 0x80}, {0x04, 0x20}, {0x02, 0x10}, {0x01, 0x08}};
    if (!(x >= 0 && x < COLUMNS && y >= 0 && y < ROWS))
        return;
    struct plot_cell *cell = &plot->cells[(int)y][(int)x];
    if (cell->marked)
        return;
    cell->dots |= bits[(int)(4 * y) % 4][(int)(2 * x) % 2];
    cell->marked = marked;
    cell->series = series;
}

static void draw_series(struct plot *plot, const struct series *series, size_t index)
{
    double last_x = NAN, last_y = NAN;
    for (size_t i = 0; i < series->count; i++) {
        double x = axis_place(&plot->x, series->x[i]), y = axis_place(&plot->y, series->y[i]);
        double length = 2 * fabs(x - last_x) + 4 * fabs(y - last_y);
        for (int dot = 1; isfinite(length) && dot < length; dot++)
            put(plot, last_x + (x - last_x) * dot / length, last_y + (y - last_y) * dot / length,
                index, false);
        put(plot, x, y, index, true);
        last_x = x;
        last_y = y;
    }
}

static enum style series_style(size_t series)
{
    return STYLE_SERIES + series % SERIES_STYLES;
}

static const char *marker(const struct plot *plot, size_t series)
{
    static const char *const markers[2][MOST_CURVES] = {{"o", "x", "+", "*", "#", "@", "%", "&"},
                                                        {"●", "■", "▲", "◆", "○", "□", "△", "◇"}};
    return markers[plot->unicode][series % MOST_CURVES];
}

static void print_cell(const struct plot *plot, const struct plot_cell *cell, bool on_floor)
{
    if (cell->marked)
        console_print(series_style(cell->series), "%s", marker(plot, cell->series));
    else if (cell->dots && plot->unicode) /* U+2800 and the dots */
        console_print(series_style(cell->series), "\xe2%c%c", 0xa0 | cell->dots >> 6,
                      0x80 | (cell->dots & 0x3f));
    else if (cell->dots)
        console_print(series_style(cell->series), ".");
    else if (on_floor)
        console_print(STYLE_DIM, "%s", plot->unicode ? "╌" : "-");
    else
        putchar(' ');
}

static void print_row(const struct plot *plot, const struct ticks *ticks, int row, bool on_floor)
{
    const char *label = "";
    for (int i = 0; i < ticks->count; i++)
        if (floor(axis_place(&plot->y, ticks->at[i].value)) == row)
            label = ticks->at[i].label;
    console_print(STYLE_DIM, "%*s %s", MARGIN - 1, label,
                  !plot->unicode ? "|"
                  : label[0]     ? "┤"
                                 : "│");
    int end = COLUMNS;
    while (!on_floor && end > 0 && !plot->cells[row][end - 1].dots)
        end--;
    for (int column = 0; column < end; column++)
        print_cell(plot, &plot->cells[row][column], on_floor);
    putchar('\n');
}

static void print_x_axis(const struct plot *plot, const char *name)
{
    static const char *const pieces[2][3] = {{"+", "-", "+"}, {"└", "─", "┬"}};
    struct ticks ticks = axis_ticks(&plot->x, 8);
    char rule[3 * (COLUMNS + 1) + 1], labels[MARGIN + COLUMNS + 2 * NUMBER_TEXT] = "";
    char *end = stpcpy(rule, pieces[plot->unicode][0]);
    for (int column = 0, tick = 0, used = 0; column < COLUMNS; column++) {
        bool here = tick < ticks.count && axis_place(&plot->x, ticks.at[tick].value) < column + 1;
        const char *label = here ? ticks.at[tick++].label : "";
        int gap = MARGIN + 1 + column - (int)strlen(label) / 2 - used;
        bool fits = here && gap > 0;
        end = stpcpy(end, pieces[plot->unicode][fits ? 2 : 1]);
        if (fits)
            used += snprintf(labels + used, sizeof labels - (size_t)used, "%*s%s", gap, "", label);
    }
    console_print(STYLE_DIM, "%*s%s\n%s", MARGIN, "", rule, labels);
    printf("\n%*s\n", MARGIN + (COLUMNS + (int)strlen(name)) / 2, name);
}

static void print_legend(const struct plot *plot, const struct chart *chart)
{
    size_t used = 0;
    for (size_t i = 0; i < chart->series_count + (bool)isfinite(chart->floor); i++) {
        bool is_floor = i == chart->series_count;
        const char *label = is_floor ? "sampling floor" : chart->series[i].label;
        bool new_line = !used || used + strlen(label) + 5 > COLUMNS;
        printf("%s%*s", new_line && used ? "\n" : "", new_line ? MARGIN + 1 : 3, "");
        console_print(is_floor ? STYLE_DIM : series_style(i), "%s",
                      !is_floor       ? marker(plot, i)
                      : plot->unicode ? "╌"
                                      : "-");
        printf(" %s", label);
        used = (new_line ? 0 : used) + strlen(label) + 5;
    }
    putchar('\n');
}

void plot_print(const struct chart *chart)
{
    struct plot plot = {.x = {{NAN, NAN}, chart->log_x, COLUMNS},
                        .y = {{NAN, NAN}, chart->log_y, ROWS},
                        .unicode = console_unicode()};
    for (const struct series *series = chart->series; series < chart->series + chart->series_count;
         series++) {
        for (size_t i = 0; i < series->count; i++) {
            axis_include(&plot.x, series->x[i]);
            axis_include(&plot.y, series->y[i]);
        }
    }
    axis_include(&plot.y, chart->floor);
    axis_pad(&plot.x, 0.02);
    axis_pad(&plot.y, 0.04);
    for (size_t i = 0; i < chart->series_count; i++)
        draw_series(&plot, &chart->series[i], i);
    console_print(STYLE_BOLD, "\n%s", chart->y_label);
    printf("%s%s\n", chart->series[0].low ? ", mean over seeds" : "",
           chart->log_y ? ", log axis" : "");
    struct ticks ticks = axis_ticks(&plot.y, 7);
    for (int row = ROWS - 1; row >= 0; row--)
        print_row(&plot, &ticks, row, floor(axis_place(&plot.y, chart->floor)) == row);
    print_x_axis(&plot, chart->x_label);
    print_legend(&plot, chart);
}
