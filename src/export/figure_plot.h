/* The plots of a figure. Each holds every lane. */
#pragma once

#include "export/graph.h"

void plots_draw_legend(struct page *page, struct box box, const struct frame *frame);
/* The chosen metric over the run, with its floor, its exact value and a mark at each change. */
void plots_draw_metric(struct page *page, struct box box, const struct frame *frame,
                       uint64_t last_step);
/* The cloud's variance over the target's, by coordinate. */
void plots_draw_ratios(struct page *page, struct box box, const struct frame *frame);
/* These two need the one-chain view. */
void plots_draw_trace(struct page *page, struct box box, const struct frame *frame);
void plots_draw_autocorrelation(struct page *page, struct box box, const struct frame *frame);
