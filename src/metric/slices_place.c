#include "metric/slices.h"

/* The quantile p of mass spread evenly over each stretch, and the stretch that it is in. */
static double quantile(const struct stretch *stretches, size_t count, double p, size_t *index)
{
    double mass = p * stretches[count - 1].cumulative;
    size_t first = 0;
    for (; count > 1; count -= count / 2) /* a branch here would be a coin toss */
        first += count / 2 & -(size_t)(stretches[first + count / 2 - 1].cumulative < mass);
    const struct stretch *found = &stretches[ *index = first];
    double before = first ? found[-1].cumulative : 0;
    return found->low + found->width * (mass - before) / (found->cumulative - before);
}

static double line_quantile(const struct slices *slices, size_t line, double q)
{
    size_t first = slices->first_cell[line], cell;
    return quantile(slices->cells + first, slices->first_cell[line + 1] - first, q, &cell);
}

struct point slices_place(const struct slices *slices, double p, double q)
{
    size_t line;
    double x = quantile(slices->lines, slices->line_count, p, &line);
    return (struct point){x, line_quantile(slices, line, q)};
}

double slices_rise(const struct slices *slices, size_t line, size_t cell)
{
    if (line == 0 || line + 1 == slices->line_count)
        return 0;
    const struct stretch *at = &slices->lines[line], *own = &slices->cells[cell];
    double before = cell > slices->first_cell[line] ? own[-1].cumulative : 0;
    double q =
        (before + own->cumulative) / 2 / slices->cells[slices->first_cell[line + 1] - 1].cumulative;
    double y = own->low + own->width / 2;
    double left = (y - line_quantile(slices, line - 1, q)) / (at[-1].width + at->width);
    double right = (line_quantile(slices, line + 1, q) - y) / (at[1].width + at->width);
    /* Where the two sides disagree, the quantile has jumped from one ridge to another. */
    if (!(left / right > 0.25 && left / right < 4))
        return 0;
    return at->width * (left + right);
}
