/* The parts of the screen. Each draws its own box, and nothing if that is empty. */
#pragma once

#include "view/layout.h"
#include "view/phrases.h"
#include "view/shading.h"

void header_draw(const struct screen *screen, const struct layout *layout);
void keys_draw(const struct screen *screen, struct rect row);
/* The prompt, the message or the caption. What does not fit grows upwards over the panes. */
void caption_draw(const struct screen *screen, struct rect area);
void overlay_draw(const struct screen *screen);

void lanes_draw(const struct screen *screen, const struct layout *layout);
void lane_words_draw(const struct board *board, const struct lane_layout *place, int index);
/* Which coordinates the pictures show, and at what zoom. */
void lane_words_add_framing(struct phrases *phrases, const struct screen *screen);
/* Where a lane's points fall in its picture, at true aspect even if the raster has another size. */
struct board lane_board(const struct screen *screen, struct rect picture);
/* Contours, the boundary, a few projections and the gauge centre. */
void scenery_draw(const struct board *board, const struct lane_frame *lane,
                  const struct shading *shading);
void scenery_legend(const struct board *board, const struct lane_frame *lane,
                    struct phrases *legend);
/* The one entry of that legend that a narrow lane must keep. */
void scenery_legend_crust(const struct screen *screen, const struct lane_frame *lane,
                          struct phrases *legend);

/* Older positions are dots, and the latest a line that brightens towards the head. */
void trail_draw_visits(const struct board *board, const struct lane_frame *lane);
void trail_draw(const struct board *board, const struct lane_frame *lane);
void trace_draw(const struct screen *screen, struct rect box);
void step_draw(const struct screen *screen, struct rect box);
/* The style of a line of the update rule if its part of a step is on show, else NULL. */
const char *step_style(const struct screen *screen, enum part_kind kind);
/* With `labelled`, each part that has room is named. */
void step_draw_parts(const struct board *board, const struct lane_frame *lane, bool labelled);

/* Of one coordinate, under the target's marginal. Only the board's left and right matter. */
void histogram_draw(struct board board, int index, int axis);
void marginals_draw(const struct screen *screen, struct rect box, int lane);
void ratios_draw(const struct screen *screen, struct rect box);

void plot_draw(const struct screen *screen, struct rect box);
/* The pen of a lane's curve. */
struct pen plot_pen(const struct screen *screen, int lane);
void history_draw(const struct screen *screen, struct rect box);
/* The height at which it shows everything; 0 if there is nothing to show. */
int history_rows(const struct screen *screen, int columns);

void panel_draw(const struct screen *screen, struct rect box);
/* The height at which a panel of this width shows everything. */
int panel_rows(const struct screen *screen, int columns);

void map_draw(const struct screen *screen, struct rect box);
/* False if the cell is not on the map's grid. */
bool map_hit(const struct screen *screen, struct rect box, int x, int y, struct point *at);
