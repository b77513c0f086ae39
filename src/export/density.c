#include "export/density.h"

#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"

enum { WIDEST = 6, MOST_REACH = 3 * WIDEST }; /* in bins */

/* In bins: a Gaussian kernel that typically covers 1.5 sqrt(n) of the n particles. The area of the
 * cloud is judged from how often two particles share a bin. */
static double bandwidth(const struct raster *raster)
{
    double n = 0, pairs = 0;
    for (int bin = 0; bin < raster->columns * raster->rows; bin++) {
        n += raster->counts[bin];
        pairs += raster->counts[bin] * (raster->counts[bin] - 1.0);
    }
    if (pairs == 0)
        return WIDEST;
    return fmin(fmax(sqrt(1.5 * sqrt(n) * n / pairs / (4 * M_PI)), 0.5), WIDEST);
}

/* Blurs each row and writes it as a column, so that two passes blur both ways. */
static void blur_and_transpose(const double *from, double *to, int columns, int rows, double sd)
{
    int reach = (int)ceil(3 * sd);
    double weights[MOST_REACH + 1] = {0};
    for (int offset = 0; offset <= reach; offset++)
        weights[offset] = exp(-offset * offset / (2 * sd * sd));
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            double sum = 0, weight = 0;
            for (int at = column > reach ? column - reach : 0; at <= column + reach && at < columns;
                 at++) {
                sum += weights[abs(at - column)] * from[row * columns + at];
                weight += weights[abs(at - column)];
            }
            to[column * rows + row] = sum / weight;
        }
}

struct density density_of(const struct raster *raster)
{
    size_t bins = (size_t)raster->columns * (size_t)raster->rows;
    struct density density = {
        raster->window, raster->columns, raster->rows, .shares = alloc_zeroed(bins, sizeof(double)),
        .in_view = 1 - (double)raster->off_screen / (double)raster->particles};
    for (size_t bin = 0; bin < bins; bin++)
        density.shares[bin] = raster->counts[bin] / (double)raster->particles;
    double *turned = alloc_zeroed(bins, sizeof *turned), sd = bandwidth(raster);
    blur_and_transpose(density.shares, turned, density.columns, density.rows, sd);
    blur_and_transpose(turned, density.shares, density.rows, density.columns, sd);
    free(turned);
    for (size_t bin = 0; bin < bins; bin++)
        density.peak = fmax(density.peak, density.shares[bin]);
    return density;
}

/* A geometric mean, so that one collapsed cloud does not wash the others out. A cloud that is
 * leaving the picture has almost no say. */
double density_shared_peak(const struct density densities[], int count)
{
    double sum = 0, weights = 0;
    for (int i = 0; i < count; i++)
        if (densities[i].peak > 0) {
            double weight = pow(densities[i].in_view, 8);
            sum += weight * log(densities[i].peak);
            weights += weight;
        }
    return weights > 0 ? exp(sum / weights) : 1;
}

double density_at(const struct density *density, struct point at)
{
    struct window window = density->window;
    double column = density->columns * (at.x - window.left) / (window.right - window.left);
    double row = density->rows * (window.top - at.y) / (window.top - window.bottom);
    if (!(column >= 0 && column < density->columns && row >= 0 && row < density->rows))
        return 0;
    return density->shares[(int)row * density->columns + (int)column];
}
