#include "metric/w2_cells.h"

#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"

/* The pieces of a cell that may still be cut. */
struct span {
    struct w2_cell *pieces;
    size_t count;
    int cell;
    double error;
};

/* A binary heap with the largest error on top. */
struct queue {
    struct span *spans;
    int count;
};

static void queue_push(struct queue *queue, struct span span)
{
    int at = queue->count++;
    for (; at > 0 && queue->spans[(at - 1) / 2].error < span.error; at = (at - 1) / 2)
        queue->spans[at] = queue->spans[(at - 1) / 2];
    queue->spans[at] = span;
}

static struct span queue_pop(struct queue *queue)
{
    struct span *spans = queue->spans, top = spans[0], last = spans[--queue->count];
    int at = 0;
    for (int child = 1; child < queue->count; at = child, child = 2 * at + 1) {
        child += child + 1 < queue->count && spans[child + 1].error > spans[child].error;
        if (spans[child].error <= last.error)
            break;
        spans[at] = spans[child];
    }
    spans[at] = last;
    return top;
}

struct w2_cell w2_cell_join(struct w2_cell a, struct w2_cell b)
{
    double mass = a.mass + b.mass, p = a.mass / mass, q = b.mass / mass;
    double dx = b.mean.x - a.mean.x, dy = b.mean.y - a.mean.y;
    return (struct w2_cell){mass,
                            {a.mean.x + q * dx, a.mean.y + q * dy},
                            p * a.xx + q * b.xx + p * q * dx * dx,
                            p * a.yy + q * b.yy + p * q * dy * dy,
                            p * a.xy + q * b.xy + p * q * dx * dy};
}

/* Sums are taken about the first piece, so that equal positions give exactly that position. */
static struct w2_cell join_all(const struct w2_cell *pieces, size_t count)
{
    struct point origin = pieces[0].mean;
    struct w2_sums sums = {0};
    for (const struct w2_cell *p = pieces; p < pieces + count; p++) {
        double x = p->mean.x - origin.x, y = p->mean.y - origin.y, m = p->mass;
        w2_sums_add(&sums, (struct w2_sums){m * x, m * y, m * (x * x + p->xx), m * (y * y + p->yy),
                                            m * (x * y + p->xy), m});
    }
    return w2_cell_of(sums, origin);
}

struct w2_cell w2_cell_of(struct w2_sums sums, struct point origin)
{
    double x = sums.x / sums.mass, y = sums.y / sums.mass;
    double xx = sums.xx / sums.mass - x * x, yy = sums.yy / sums.mass - y * y;
    return (struct w2_cell){sums.mass,
                            {origin.x + x, origin.y + y},
                            xx > 0 ? xx : 0,
                            yy > 0 ? yy : 0,
                            sums.xy / sums.mass - x * y};
}

static struct point longest_axis(const struct w2_cell *cell)
{
    double half = (cell->xx - cell->yy) / 2, root = sqrt(half * half + cell->xy * cell->xy);
    return half >= 0 ? (struct point){half + root, cell->xy}
                     : (struct point){cell->xy, root - half};
}

/* Moves the pieces beyond the line through `at` to the front, and counts them. */
static size_t separate(struct span span, struct point at, struct point normal)
{
    size_t front = 0;
    for (size_t i = 0; i < span.count; i++) {
        struct w2_cell piece = span.pieces[i];
        span.pieces[i] = span.pieces[front];
        span.pieces[front] = piece;
        front += (piece.mean.x - at.x) * normal.x + (piece.mean.y - at.y) * normal.y > 0;
    }
    return front;
}

/* Cuts across the longest axis or, where symmetry or rounding defeats that, beside a piece.
 * Returns the size of the first part, which is 0 only if all pieces are at one position. */
static size_t cut(struct span span, const struct w2_cell *cell)
{
    static const struct point sides[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    size_t front = separate(span, cell->mean, longest_axis(cell)) % span.count;
    struct point beside = span.pieces[0].mean;
    for (size_t side = 0; side < COUNT_OF(sides) && front == 0; side++)
        front = separate(span, beside, sides[side]);
    return front;
}

static void place(struct w2_cells *cells, struct queue *queue, struct span span,
                  struct w2_cell cell)
{
    cells->cell[span.cell] = cell;
    span.error = cell.mass * (cell.xx + cell.yy);
    if (span.count > 1)
        queue_push(queue, span);
}

struct w2_cells w2_cells_cut(struct w2_cell *pieces, size_t count, int most)
{
    size_t room = count < (size_t)most ? count : (size_t)most;
    struct w2_cells cells = {1, alloc_zeroed(room, sizeof *cells.cell),
                             alloc_zeroed(room, sizeof *cells.parent)};
    struct queue queue = {alloc_zeroed(room, sizeof *queue.spans), 0};
    place(&cells, &queue, (struct span){.pieces = pieces, .count = count}, join_all(pieces, count));
    while (queue.count > 0 && cells.count < most) {
        struct span whole = queue_pop(&queue);
        size_t front = cut(whole, &cells.cell[whole.cell]);
        if (front == 0)
            continue;
        struct span spans[2] = {{.pieces = whole.pieces, .count = front},
                                {.pieces = whole.pieces + front, .count = whole.count - front}};
        struct w2_cell parts[2] = {join_all(spans[0].pieces, spans[0].count),
                                   join_all(spans[1].pieces, spans[1].count)};
        int heavier = parts[1].mass > parts[0].mass;
        spans[heavier].cell = cells.parent[cells.count] = whole.cell;
        spans[!heavier].cell = cells.count++;
        place(&cells, &queue, spans[0], parts[0]);
        place(&cells, &queue, spans[1], parts[1]);
    }
    free(queue.spans);
    return cells;
}

struct w2_cells w2_cells_coarsen(const struct w2_cells *cells, int most)
{
    size_t count = (size_t)cells->count;
    struct w2_cells copy = {cells->count, alloc_copy(cells->cell, count, sizeof *copy.cell),
                            alloc_copy(cells->parent, count, sizeof *copy.parent)};
    while (copy.count > most) {
        struct w2_cell *parent = &copy.cell[copy.parent[--copy.count]];
        *parent = w2_cell_join(*parent, copy.cell[copy.count]);
    }
    return copy;
}

void w2_cells_free(struct w2_cells *cells)
{
    free(cells->cell);
    free(cells->parent);
}
