/* The plots of a figure. Each holds every lane. */
#pragma once

#include "export/axes.h"

void plot_draw_legend(struct canvas *canvas, struct box box, const struct frame *frame);
/* The chosen metric over the run, with its floor, its exact value and a mark at each change. */
void plot_draw_metric(struct canvas *canvas, struct box box, const struct frame *frame,
                      uint64_t last_step);
/* The cloud's variance over the target's, by coordinate. */
void plot_draw_ratios(struct canvas *canvas, struct box box, const struct frame *frame);
/* These two need the one-chain view. */
void plot_draw_trace(struct canvas *canvas, struct box box, const struct frame *frame);
void plot_draw_autocorrelation(struct canvas *canvas, struct box box, const struct frame *frame);
