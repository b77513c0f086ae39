#include "kernel/sums.h"

#include "kernel/vmath.h"

enum { STRANDS = 8 }; /* partial sums kept apart: as many as the widest vector holds */

/* The sum of a[i] b[i] over a row, or of a[i] if `b` is NULL. */
INLINE double row_dot(const double *a, const double *b)
{
    vd parts[STRANDS / DOUBLES] = {0};
    for (int i = 0; i < BLOCK; i += STRANDS)
        for (int part = 0; part < STRANDS / DOUBLES; part++) {
            int at = i + part * DOUBLES;
            parts[part] += b ? vload(a + at) * vload(b + at) : vload(a + at);
        }
    double s[STRANDS];
    memcpy(s, parts, sizeof s);
    return ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7]));
}

INLINE void clear_padding(double *row, int filled)
{
    for (int i = filled; i < BLOCK; i++)
        row[i] = 0;
}

static void moments(const struct moment_sums *job, const struct cloud *cloud, size_t block,
                    double *rows, double *sums)
{
    double *products = sums + job->dim;
    for (int j = 0; j < job->dim; j++) {
        const double *x = cloud_row(cloud, block, j);
        double *row = rows + j * BLOCK, pivot = job->pivot[j];
        FOR_VECTORS (i)
            vstore(row + i, vload(x + i) - pivot);
        clear_padding(row, block_filled(cloud->count, block));
        sums[j] += row_dot(row, NULL);
        for (int k = job->cross ? 0 : j; k <= j; k++)
            *products++ += row_dot(row, rows + k * BLOCK);
    }
}

static void log_density(const struct share_sums *job, int component, const struct cloud *cloud,
                        size_t block, double *row)
{
    size_t dim = (size_t)cloud->dim;
    const double *mean = job->means + component * dim;
    const double *precision = job->precisions + component * (job->diagonal ? dim : dim * dim);
    FOR_VECTORS (i)
        vstore(row + i, vall(job->log_peaks[component]));
    for (int a = 0; a < job->coordinate_count; a++)
        for (int b = job->diagonal ? a : 0; b <= a; b++) {
            int j = job->coordinates[a], k = job->coordinates[b];
            double weight = precision[job->diagonal ? (size_t)j : j * dim + k] / (a == b ? 2 : 1);
            const double *x = cloud_row(cloud, block, j), *y = cloud_row(cloud, block, k);
            double mean_x = mean[j], mean_y = mean[k];
            FOR_VECTORS (i)
                vstore(row + i,
                       vload(row + i) - weight * (vload(x + i) - mean_x) * (vload(y + i) - mean_y));
        }
}

static void shares(const struct share_sums *job, const struct cloud *cloud, size_t block,
                   double *rows, double *sums)
{
    for (int c = 0; c < job->components; c++)
        log_density(job, c, cloud, block, rows + c * BLOCK);
    double scales[BLOCK];
    FOR_VECTORS (i) {
        vd top = vload(rows + i), total = vall(0);
        for (int c = 1; c < job->components; c++)
            top = vmax(top, vload(rows + c * BLOCK + i));
        for (int c = 0; c < job->components; c++) {
            vd density = vexp(vload(rows + c * BLOCK + i) - top);
            vstore(rows + c * BLOCK + i, density);
            total += density;
        }
        /* So far out, rounding has erased the difference between the components. */
        vstore(scales + i, vselect(top > -1e15, 1 / total, vall(NAN)));
    }
    clear_padding(scales, block_filled(cloud->count, block));
    for (int c = 0; c < job->components; c++) {
        clear_padding(rows + c * BLOCK, block_filled(cloud->count, block));
        sums[c] += row_dot(rows + c * BLOCK, scales);
    }
}

static void squared_distances(const struct cloud *cloud, const double *points, double *squares)
{
    enum { AT_ONCE = 2 };
    size_t places = blocks_for(cloud->count) * BLOCK;
    int dim = cloud->dim;
    for (size_t first = 0; first < cloud->count; first += AT_ONCE * DOUBLES) {
        const double *x = cloud->x + block_index(dim, first, 0);
        vd sums[SUM_POINTS * AT_ONCE] = {0};
        for (int j = 0; j < dim; j++, x += BLOCK) {
#pragma GCC unroll 8
            for (int k = 0; k < SUM_POINTS * AT_ONCE; k++) {
                vd gap = vload(x + k % AT_ONCE * DOUBLES) - points[k / AT_ONCE * dim + j];
                sums[k] = vfma(gap, gap, sums[k]);
            }
        }
#pragma GCC unroll 8
        for (int k = 0; k < SUM_POINTS * AT_ONCE; k++)
            vstore(squares + k / AT_ONCE * places + first + k % AT_ONCE * DOUBLES, sums[k]);
    }
}

/* The k-th smallest of a few values, found by counting so that no branch is a coin toss. They are
 * padded to a whole vector with infinities. */
INLINE double kth_by_rank(size_t count, const double *values, size_t k)
{
    double kth = INFINITY;
    for (size_t i = 0; i < count; i++) {
        vmask rank = {0};
        for (size_t j = 0; j < count; j += DOUBLES)
            rank -= vload(values + j) <= values[i];
        int64_t total = 0;
        for (int lane = 0; lane < DOUBLES; lane++)
            total += rank[lane];
        double candidate = (size_t)total >= k ? values[i] : INFINITY;
        kth = candidate < kth ? candidate : kth;
    }
    return kth;
}

/* The k-th smallest of the minima of a few groups is a ceiling that few other values are below. */
static double kth_smallest(size_t count, double *squares, size_t k)
{
    enum { GROUPS = 32 };
    size_t padded = (count + GROUPS - 1) / GROUPS * GROUPS, kept = 0;
    for (size_t i = count; i < padded; i++)
        squares[i] = INFINITY;
    _Alignas(VECTOR_BYTES) double minima[GROUPS];
    memcpy(minima, squares, sizeof minima);
    for (size_t i = GROUPS; i < padded; i += DOUBLES)
        vstore(minima + i % GROUPS, vmin(vload(minima + i % GROUPS), vload(squares + i)));
    double ceiling = kth_by_rank(GROUPS, minima, k);
    for (size_t i = 0; i < padded; i += GROUPS) {
        uint32_t below = 0;
        for (int j = 0; j < GROUPS; j += DOUBLES)
            below |= vlanes(vload(squares + i + j) < ceiling) << j;
        for (; below; below &= below - 1)
            squares[kept++] = squares[i + (size_t)__builtin_ctz(below)];
    }
    for (size_t i = kept; i % DOUBLES; i++)
        squares[i] = INFINITY;
    return kept < k ? ceiling : kth_by_rank(kept, squares, k);
}

static double gaussian_sum(size_t count, double *squares, double rate)
{
    double sum = 0;
    for (size_t block = 0; block < blocks_for(count); block++) {
        double *row = squares + block * BLOCK;
        FOR_VECTORS (i)
            vstore(row + i, vexp(-rate * vload(row + i)));
        clear_padding(row, block_filled(count, block));
        sum += row_dot(row, NULL);
    }
    return sum;
}

const struct sum_kernels KERNEL(sum_kernels) = {
    .moments = moments,
    .shares = shares,
    .squared_distances = squared_distances,
    .kth_smallest = kth_smallest,
    .gaussian_sum = gaussian_sum,
};
