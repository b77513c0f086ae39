#include "tui/palette.h"

#include <math.h>
#include <string.h>

enum { ANSI_BLACK = 0, ANSI_WHITE = 7, ANSI_COLOURS = 16, FIRST_GREY = 232 };

/* An ink keeps its contrast with the background up to this ratio, where it is plainly legible. */
static const double LEGIBLE = 3;

uint32_t palette_rgb(int number, int colours)
{
    static const uint32_t ansi[ANSI_COLOURS] = {
        0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
        0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff};
    static const uint32_t cube[6] = {0, 95, 135, 175, 215, 255};
    if (colours >= DIRECT_COLOURS)
        return (uint32_t)number;
    if (number < ANSI_COLOURS)
        return ansi[number];
    if (number >= FIRST_GREY)
        return 0x010101u * (uint32_t)(8 + 10 * (number - FIRST_GREY));
    number -= ANSI_COLOURS;
    return cube[number / 36] << 16 | cube[number / 6 % 6] << 8 | cube[number % 6];
}

struct tint {
    double light, red_green, yellow_blue;
};

/* With `by_hue`, any colour that is not nearly grey counts as saturated. The 16 ANSI colours all
 * are, so the plain nearest of them to a pastel would be grey. */
static struct tint tint_of(uint32_t rgb, bool by_hue)
{
    double red = rgb >> 16 & 255, green = rgb >> 8 & 255, blue = rgb & 255;
    struct tint tint = {0.3 * red + 0.59 * green + 0.11 * blue, 0.6 * (red - green),
                        0.35 * (red + green - 2 * blue)};
    double chroma = hypot(tint.red_green, tint.yellow_blue);
    if (by_hue) {
        double scale = chroma > 32 ? 400 / chroma : 0;
        tint.red_green *= scale;
        tint.yellow_blue *= scale;
    }
    return tint;
}

/* The closest colour that has at least this contrast with `behind`, or else the most. */
static int nearest(uint32_t rgb, int colours, uint32_t behind, double contrast)
{
    if (colours >= DIRECT_COLOURS) /* the lowest numbers still mean palette entries */
        return (int)(rgb < 256 ? rgb | 0x100 : rgb);
    bool few = colours < 256;
    struct tint wanted = tint_of(rgb, few);
    int first = few ? 0 : ANSI_COLOURS; /* users redefine the first 16 */
    int end = !few ? 256 : colours >= ANSI_COLOURS ? ANSI_COLOURS : 8;
    int best = first;
    double least = INFINITY;
    for (int number = first; number < end; number++) {
        uint32_t offered = palette_rgb(number, colours);
        struct tint tint = tint_of(offered, few);
        double distance =
            hypot(tint.light - wanted.light,
                  hypot(tint.red_green - wanted.red_green, tint.yellow_blue - wanted.yellow_blue));
        distance += 1e6 * fmax(0, contrast - colour_contrast(offered, behind));
        if (distance < least) {
            least = distance;
            best = number;
        }
    }
    return best;
}

static void quantise(struct palette *palette, const struct theme *theme, int colours,
                     int numbers[INK_COUNT])
{
    uint32_t wanted_behind = theme->colours[INK_BACKGROUND];
    int background = nearest(wanted_behind, colours, 0, 0);
    if (colours < 256)
        background = theme->light ? (colours >= ANSI_COLOURS ? 15 : ANSI_WHITE) : ANSI_BLACK;
    uint32_t behind = palette_rgb(background, colours);
    for (int ink = 0; ink < INK_COUNT; ink++) {
        double wanted = colour_contrast(theme->colours[ink], wanted_behind);
        double needed = colours < 256 ? LEGIBLE : fmin(LEGIBLE, 1 + 0.9 * (wanted - 1));
        numbers[ink] = nearest(theme->colours[ink], colours, behind, needed);
        double got = colour_contrast(palette_rgb(numbers[ink], colours), behind);
        palette->dim[ink] =
            colours < ANSI_COLOURS && got > 2 * wanted && (ink == INK_MUTED || ink == INK_BORDER);
    }
    numbers[INK_BACKGROUND] = background;
    if (colours < 256)
        numbers[INK_BAR] = background;
}

/* The pair's number, adding it to the table if there is room; -1 if there is none. */
static int claim(struct palette *palette, struct colour_pair pair, int room)
{
    for (int number = 0; number < palette->pair_count; number++)
        if (palette->pairs[number].foreground == pair.foreground &&
            palette->pairs[number].background == pair.background)
            return number;
    if (palette->pair_count >= room)
        return -1;
    palette->pairs[palette->pair_count] = pair;
    return palette->pair_count++;
}

void palette_build(struct palette *palette, const struct theme *theme, int colours, int pairs)
{
    memset(palette, 0, sizeof *palette);
    palette->pairs[palette->pair_count++] = (struct colour_pair){DEFAULT_COLOUR, DEFAULT_COLOUR};
    if (colours < 8)
        return;
    int numbers[INK_COUNT];
    quantise(palette, theme, colours, numbers);
    palette->background_colours = colours >= 256;

    /* The plain background comes first, so a terminal that runs out of pairs has those. */
    for (int back = 0; back < INK_COUNT; back++) {
        bool plain = back == INK_BACKGROUND || (back == INK_BAR && colours < 256);
        for (int front = 0; front < INK_COUNT; front++) {
            struct colour_pair pair = {numbers[front], numbers[back]};
            if (plain && !theme->paints_background) {
                pair.background = DEFAULT_COLOUR;
                if (front == INK_TEXT) /* only the terminal knows what suits its background */
                    pair.foreground = DEFAULT_COLOUR;
            }
            int number = claim(palette, pair, pairs);
            if (number < 0) {
                number = palette->pair_of[front][INK_BACKGROUND];
                palette->background_colours = false;
            }
            palette->pair_of[front][back] = (short)number;
        }
    }
}
