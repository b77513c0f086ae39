/* Putting a grid on the terminal, no faster than the link drains. */
#pragma once

#include "tui/terminal.h"

void paint_use_theme(struct terminal *terminal, const struct theme *theme);
/* The last rows, where keys are answered, are always painted, and first. False if some of the
 * others must wait for room on the link. */
bool paint_grid(struct terminal *terminal, const struct grid *grid);
