/* Gives roles to the colours of a base16 or base24 scheme. */
#pragma once

#include "view/theme.h"

enum { BASE16_COLOURS = 16, BASE24_COLOURS = 24 };

/* `palette` holds base00 to base17; a base16 scheme repeats its accents in the last eight. */
void theme_from_palette(struct theme *theme, const uint32_t palette[BASE24_COLOURS]);
