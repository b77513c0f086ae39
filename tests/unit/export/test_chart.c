#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "export/chart.h"
#include "support/picture.h"

static void save(const struct chart *chart, const struct theme *theme, const char *path)
{
    ds_error error;
    assert_ok(chart_save(chart, theme, path, &error), error);
}

/* Gaps leave three lone markers, each in its own series' colour. */
static void logarithmic_axes_space_decades_evenly(void **state)
{
    (void)state;
    static const double x[] = {0.01, 0.1, 1}, y[][3] = {{1e4, NAN, 0}, {NAN, 1e2, -1}, {0, 0, 1}};
    static const uint32_t colours[] = {0xff0000, 0x00ff00, 0x0000ff};
    struct theme theme = picture_grey_theme();
    struct series series[3];
    for (int i = 0; i < 3; i++) {
        theme.colours[INK_LANE + i] = colours[i];
        series[i] = (struct series){.count = 3, .x = x, .y = y[i]};
    }
    save(
        &(struct chart){
            .log_x = true, .log_y = true, .series_count = 3, .series = series, .floor = NAN},
        &theme, "chart.png");
    struct patch marks[3];
    for (int i = 0; i < 3; i++) {
        marks[i] = picture_find("chart.png", colours[i], NULL);
        assert_between(marks[i].bounds.right - marks[i].bounds.left, 5, 20);
    }
    assert_true(marks[0].centre.x < marks[2].centre.x && marks[0].centre.y < marks[2].centre.y);
    assert_near(marks[1].centre.x, (marks[0].centre.x + marks[2].centre.x) / 2, 1);
    assert_near(marks[1].centre.y, (marks[0].centre.y + marks[2].centre.y) / 2, 1);
}

static void a_band_reaches_its_bounds(void **state)
{
    (void)state;
    static const double x[] = {0, 1}, y[] = {1, 1}, low[] = {0, 0}, high[] = {4, 4};
    struct theme theme = picture_grey_theme();
    theme.colours[INK_LANE] = 0xff0000;
    struct series series = {NULL, 2, x, y, low, high, NULL};
    save(&(struct chart){.series_count = 1, .series = &series, .floor = NAN}, &theme, "band.png");
    struct window middle = {700, 800, 1e4, 0};
    struct patch line = picture_find("band.png", 0xff0000, &middle);
    struct patch band = picture_find("band.png", 0xffd1d1, &middle); /* 18% red on white */
    assert_near((band.bounds.bottom - line.centre.y) / (band.bounds.bottom - band.bounds.top), 0.25,
                0.01);
}

static void exact_values_take_the_colour_of_their_series(void **state)
{
    (void)state;
    static const double x[] = {0, 1}, none[] = {NAN, NAN};
    struct theme theme = picture_grey_theme();
    theme.colours[INK_LANE] = 0xff0000;
    struct series series[] = {{.count = 2, .x = x, .y = none},
                              {.count = 2, .x = x, .y = x, .exact_of = &series[0]}};
    save(&(struct chart){.series_count = 2, .series = series, .floor = NAN}, &theme, "exact.png");
    struct window line = picture_find("exact.png", 0xff0000, NULL).bounds;
    assert_between(line.right - line.left, 1000, 1500);
}

static void labels_stay_text(void **state)
{
    (void)state;
    static const double x[] = {1, 2}, y[] = {3, 4};
    struct series series = {"</text><script>&amp;", 2, x, y, NULL, NULL, NULL};
    struct chart chart = {"Шаг 步长 خطوة",   "a\033[2Jb\xff",   "\xef\xbf\xbf\"",
                          .series_count = 1, .series = &series, .floor = 3.5};
    save(&chart, NULL, "chart.svg");
    save(&chart, NULL, "chart.pdf");
    save(&chart, NULL, "chart.PNG");
    char *text = picture_svg_text("chart.svg");
    assert_contains(text, "\n</text><script>&amp;\n");
    assert_contains(text, "Шаг 步长 خطوة\n");
    assert_contains(text, "sampling floor");
    free(text);
}

static void hopeless_values_still_give_a_chart(void **state)
{
    (void)state;
    static const double x[] = {1, 1}, none[] = {NAN, INFINITY}, vast[] = {-1.7e308, 1.7e308};
    struct series series = {"", 2, x, none, NULL, NULL, NULL};
    struct chart chart = {.series_count = 1, .series = &series, .floor = NAN};
    save(&chart, NULL, "none.svg");
    char *text = picture_svg_text("none.svg");
    assert_contains(text, "no run gave a value");
    free(text);
    series.y = vast;
    save(&chart, NULL, "vast.svg");
    text = picture_svg_text("vast.svg");
    assert_null(strstr(text, "nan"));
    assert_null(strstr(text, "inf"));
    free(text);
}

static void other_formats_are_refused(void **state)
{
    (void)state;
    ds_error error;
    assert_false(chart_save(&(struct chart){0}, NULL, "chart.gif", &error));
    assert_int_equal(error.kind, DS_ERROR_INPUT);
    assert_contains(error.message, ".png, .svg or .pdf");
    assert_int_equal(picture_files_in_folder(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        picture_test(logarithmic_axes_space_decades_evenly),
        picture_test(a_band_reaches_its_bounds),
        picture_test(exact_values_take_the_colour_of_their_series),
        picture_test(labels_stay_text),
        picture_test(hopeless_values_still_give_a_chart),
        picture_test(other_formats_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
