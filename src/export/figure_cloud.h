/* The lanes' particles, under their target's contours and their set's boundary. */
#pragma once

#include "export/graph.h"

/* More would make vector files large and the picture no better. */
enum { MOST_DOTS = 6000 };

struct dot {
    struct point at; /* on the coordinates shown */
    bool outside;    /* of the set */
};

/* A lane's first particles. They are independent, so these are a fair sample of the cloud. */
struct dots {
    size_t count;
    struct dot all[MOST_DOTS];
};

void dots_take(struct dots *dots, const struct lane *lane);

void clouds_draw(struct page *page, const struct box boxes[], const struct frame *frame,
                 const struct dots dots[]);
/* What the colours and lines mean, in one row. */
void clouds_draw_key(struct page *page, struct box box, const struct frame *frame);
