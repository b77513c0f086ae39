#include <stdio.h>
#include <string.h>

#include "base/alloc.h"
#include "base/shipped.h"
#include "support/check.h"
#include "tui/palette.h"

static const struct {
    int colours, pairs;
} terminals[] = {{8, 64}, {16, 256}, {88, 7744}, {256, 256}, {256, 65536}, {DIRECT_COLOURS, 65536}};

static void check_palette(const struct theme *theme, int colours, int pairs)
{
    struct palette palette;
    palette_build(&palette, theme, colours, pairs);
    assert_in_range(palette.pair_count, 2, pairs);
    for (int front = 0; front < INK_COUNT; front++)
        for (int back = 0; back < INK_COUNT; back++)
            assert_in_range(palette.pair_of[front][back], 0, palette.pair_count - 1);
    for (int ink = INK_TEXT; ink < INK_COUNT; ink++) {
        struct colour_pair pair = palette.pairs[palette.pair_of[ink][INK_BACKGROUND]];
        assert_true((pair.background == DEFAULT_COLOUR) == !theme->paints_background);
        if (ink == INK_BAR || pair.foreground == DEFAULT_COLOUR)
            continue;
        uint32_t behind = theme->paints_background ? palette_rgb(pair.background, colours)
                                                   : theme->colours[INK_BACKGROUND];
        assert_in_range(pair.foreground, colours == DIRECT_COLOURS ? 256 : 0, colours - 1);
        assert_between(colour_contrast(palette_rgb(pair.foreground, colours), behind),
                       theme_contrast_needed(ink) < 3 ? theme_contrast_needed(ink) : 3, 21);
    }
    assert_true(palette.background_colours == (pairs == 65536) || pairs == 256);
}

static void every_theme_is_legible_on_every_terminal(void **state)
{
    (void)state;
    for (const struct shipped_file *file = shipped_themes; file->name; file++) {
        char name[64];
        struct theme theme;
        ds_error error;
        snprintf(name, sizeof name, "%.*s", (int)strcspn(file->name, "."), file->name);
        assert_ok(theme_load(&theme, name, &error), error);
        for (size_t i = 0; i < COUNT_OF(terminals); i++)
            check_palette(&theme, terminals[i].colours, terminals[i].pairs);
    }
}

static void pastels_keep_their_hue_among_eight_colours(void **state)
{
    (void)state;
    enum { RED = 1, GREEN = 2, YELLOW = 3, CYAN = 6, WHITE = 7 };
    static const uint32_t cases[][2] = {{0xf09090, RED},
                                        {0x98d898, GREEN},
                                        {0xe8dc90, YELLOW},
                                        {0x90d8e0, CYAN},
                                        {0xa0a4b0, WHITE}};
    struct theme theme = {0};
    struct palette palette;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        theme.colours[INK_ACCENT] = cases[i][0];
        palette_build(&palette, &theme, 8, 64);
        assert_int_equal(palette.pairs[palette.pair_of[INK_ACCENT][INK_BACKGROUND]].foreground,
                         cases[i][1]);
    }
    palette_build(&palette, &theme, 0, 0);
    assert_int_equal(palette.pair_count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_theme_is_legible_on_every_terminal),
        cmocka_unit_test(pastels_keep_their_hue_among_eight_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
