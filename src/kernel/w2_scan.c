#include "kernel/w2_scan.h"

#include <math.h>

#include "kernel/simd.h"

static const double lane_numbers[W2_STRIDE] = {0, 1, 2, 3, 4, 5, 6, 7};

/* Sums run in W2_STRIDE columns whatever the vector width, so that they round alike. */
enum { PARTS = W2_STRIDE / DOUBLES };

INLINE double total(const vd parts[PARTS])
{
    double c[W2_STRIDE];
    memcpy(c, parts, sizeof c);
    return ((c[0] + c[1]) + (c[2] + c[3])) + ((c[4] + c[5]) + (c[6] + c[7]));
}

static struct w2_extent extent(const struct w2_rows *rows, const struct w2_frame *frame)
{
    vd mass[PARTS] = {0}, sum_x[PARTS] = {0}, sum_y[PARTS] = {0}, squares[PARTS] = {0};
    vd reach = {0}, zero = {0};
    for (int start = 0; start < rows->count; start += W2_STRIDE) {
        for (int part = 0; part < PARTS; part++) {
            int i = start + part * DOUBLES;
            vmask real = vload(lane_numbers) < (double)(rows->count - i);
            vd weight = vselect(real, vload(rows->weight + i), zero);
            vd x = vselect(real, (vload(rows->x + i) - frame->origin.x) * frame->scale, zero);
            vd y = vselect(real, (vload(rows->y + i) - frame->origin.y) * frame->scale, zero);
            mass[part] += weight;
            sum_x[part] += weight * x;
            sum_y[part] += weight * y;
            squares[part] += weight * (x * x + y * y);
            reach = vmax(vmax(vabs(x), vabs(y)), reach);
        }
    }
    struct w2_extent result = {total(mass), total(sum_x), total(sum_y), total(squares), 0};
    for (int lane = 0; lane < DOUBLES; lane++)
        result.reach = reach[lane] > result.reach ? reach[lane] : result.reach;
    return result;
}

/* The exponent and the first bits of the mantissa of a double make a logarithmic scale. */
INLINE vbits bin_along(vd coordinate, int half)
{
    vbits steps = ((vbits)(1 + vabs(coordinate)) - (vbits)vall(1)) >> (52 - W2_OCTAVE_BITS);
    vbits last = (vbits){0} + (uint64_t)(half - 1);
    steps = (vbits)vselect((vmask)steps < (vmask)last, (vd)steps, (vd)last);
    return (steps ^ (vbits)(coordinate < 0)) + (uint64_t)half;
}

static void bin(const struct w2_rows *rows, const struct w2_frame *frame, struct w2_bins *bins)
{
    _Alignas(VECTOR_BYTES) double x[BLOCK], y[BLOCK];
    _Alignas(VECTOR_BYTES) uint64_t place[BLOCK];
    const double *upcoming = rows->upcoming;
    struct w2_bins local = *bins; /* which the stores below cannot alias */
    FOR_VECTORS (i) {
        vd u = (vload(rows->x + i) - frame->origin.x) * frame->scale;
        vd v = (vload(rows->y + i) - frame->origin.y) * frame->scale;
        vbits at = bin_along(v, local.half) * (uint64_t)(2 * local.half) + bin_along(u, local.half);
        vstore(x + i, u);
        vstore(y + i, v);
        memcpy(place + i, &at, sizeof at);
    }
    for (int i = 0, count = rows->count; i < count; i++) {
        if (upcoming)
            __builtin_prefetch(upcoming + 2 * i);
        double weight = rows->weight[i], wx = weight * x[i], wy = weight * y[i];
        w2_sums_add(w2_bins_at(&local, (uint32_t)place[i]),
                    (struct w2_sums){wx, wy, wx * x[i], wy * y[i], wx * y[i], weight});
    }
    bins->used = local.used;
}

/* Each price carries its index in its last bits, so that one minimum finds both. */
static void shortlist(const double *x, const double *y, const double *toll, int count,
                      struct point from, double budget, uint16_t best[W2_STRIDE])
{
    vd least[PARTS];
    vbits index = {0};
    for (int part = 0; part < PARTS; part++)
        least[part] = vall(INFINITY);
    for (int start = 0; start < count; start += W2_STRIDE, index += W2_STRIDE) {
        for (int part = 0; part < PARTS; part++) {
            int j = start + part * DOUBLES;
            vd dx = vload(x + j) - from.x, dy = vload(y + j) - from.y;
            vd price = dx * dx + dy * dy + vload(toll + j) - budget;
            least[part] = vmin((vd)(((vbits)price & ~(uint64_t)UINT16_MAX) | index), least[part]);
        }
    }
    uint64_t bits[W2_STRIDE];
    memcpy(bits, least, sizeof bits);
    for (int k = 0; k < W2_STRIDE; k++)
        best[k] = (uint16_t)(bits[k] + (uint64_t)k);
}

const struct w2_scan KERNEL(w2_scan) = {extent, bin, shortlist};
