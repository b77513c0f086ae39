/* Trigonometry with the same bits on every processor; see vmath.h. Each is within 3 ulp, except
 * that beyond 2^30 a sine or cosine very near zero is right to 1e-21 and not to its last place. */
#pragma once

#include "kernel/vmath.h"

#define HALF_PI_HIGH 0x1.921fb54442d18p+0
#define HALF_PI_MIDDLE 0x1.1a62633145c07p-54
#define HALF_PI_LOW (-0x1.f1976b7ed8fbcp-110)

INLINE vmask visnan(vd x)
{
    return ~(vabs(x) >= 0);
}

/* For a `size` that is not negative. */
INLINE vd vwith_sign(vd size, vd sign)
{
    return (vd)((vmask)size | ((vmask)sign & INT64_MIN));
}

/* Payne and Hanek's reduction of a large angle to quarter turns and a rest. Only the 128 bits of
 * 2 / pi that fall just below the angle's last place matter: higher ones add whole turns. */
static inline double reduce_large_angle(double angle, uint64_t *quarters)
{
    __extension__ typedef unsigned __int128 wide;
    static const uint64_t two_over_pi[] = {0,
                                           0xa2f9836e4e441529,
                                           0xfc2757d1f534ddc0,
                                           0xdb6295993c439041,
                                           0xfe5163abdebbc561,
                                           0xb7246e3a424dd2e0,
                                           0x06492eea09d1921c,
                                           0xfe1deb1cb129a73e,
                                           0xe88235f52ebb4484,
                                           0xe99c7026b45f7e41,
                                           0x3991d639835339f4,
                                           0x9c845f8bbdf9283b,
                                           0x1ff897ffde05980f,
                                           0xef2f118b5a0a6d1f,
                                           0x6d367ecf27cb09b7,
                                           0x4f463f669e5fea2d,
                                           0x7527bac7ebe5f17b,
                                           0x3d0739f78a5292ea,
                                           0x6bfb5fb11f8d5d08};
    int exponent;
    uint64_t mantissa = (uint64_t)(frexp(angle, &exponent) * 0x1p53);
    int first_bit = exponent - 53 + 62, word = first_bit / 64, shift = first_bit % 64;
    wide window = ((wide)two_over_pi[word] << 64 | two_over_pi[word + 1]) << shift |
                  (wide)two_over_pi[word + 2] >> (64 - shift);
    wide turns = window * mantissa;
    *quarters = (uint64_t)((turns + ((wide)1 << 125)) >> 126);
    double high = (double)(int64_t)(turns >> 62), low = (double)(uint64_t)(turns << 2);
    return (high * 0x1p-64 + low * 0x1p-128) * HALF_PI_HIGH;
}

/* sin(angle + extra_quarters pi / 2), for an angle that is not negative. */
INLINE vd vsin_turned(vd angle, uint64_t extra_quarters)
{
    static const double sine[] = {
        -1. / 6,        1. / 120,        -1. / 5040,          1. / 362880,
        -1. / 39916800, 1. / 6227020800, -1. / 1307674368000, 1. / 355687428096000};
    static const double cosine[] = {1,
                                    -1. / 2,
                                    1. / 24,
                                    -1. / 720,
                                    1. / 40320,
                                    -1. / 3628800,
                                    1. / 479001600,
                                    -1. / 87178291200,
                                    1. / 20922789888000};
    vd shifted = vfma(angle, vall(M_2_PI), vall(ROUNDER)), k = ROUNDER - shifted;
    vbits quarters = (vbits)shifted;
    vd r = vfma(k, vall(HALF_PI_HIGH), angle);
    r = vfma(k, vall(HALF_PI_LOW), vfma(k, vall(HALF_PI_MIDDLE), r));
    for (unsigned large = vlanes((angle > 0x1p30) & (angle < INFINITY)); large;
         large &= large - 1) {
        int lane = __builtin_ctz(large);
        uint64_t turned;
        r[lane] = reduce_large_angle(angle[lane], &turned);
        quarters[lane] = turned;
    }
    quarters += extra_quarters;
    vd value = vselect(-(vmask)(quarters & 1), vpolynomial(r * r, cosine, 9),
                       vfma(r * r * r, vpolynomial(r * r, sine, 8), r));
    return (vd)((vbits)value ^ (quarters & 2) << 62);
}

INLINE vd vsin(vd x)
{
    return vsin_turned(vabs(x), 0) * vwith_sign(vall(1), x);
}

INLINE vd vcos(vd x)
{
    return vsin_turned(vabs(x), 1);
}

INLINE vd vtanh(vd x)
{
    vd excess = vexpm1(2 * vmin(vall(20), vabs(x)));
    return vwith_sign(excess / (excess + 2), x);
}

/* The angle of (x, y), with the sign of y. A zero x counts as positive, whatever its sign. */
INLINE vd vatan2(vd y, vd x)
{
    static const double series[] = {-1. / 3,  1. / 5,   -1. / 7,  1. / 9,   -1. / 11,
                                    1. / 13,  -1. / 15, 1. / 17,  -1. / 19, 1. / 21,
                                    -1. / 23, 1. / 25,  -1. / 27, 1. / 29,  -1. / 31,
                                    1. / 33,  -1. / 35, 1. / 37,  -1. / 39};
    vd across = vabs(x), up = vabs(y);
    vmask steep = up > across;
    vd slope = vselect(steep, across, up) / vselect(steep, up, across);
    slope = vselect(up == across, vselect(up == 0, vall(0), vall(1)), slope);
    /* Past tan(pi / 8) the series is taken about the diagonal. */
    vmask diagonal = slope > M_SQRT2 - 1;
    vd t = vselect(diagonal, (slope - 1) / (slope + 1), slope);
    vd rest = vfma(t * t * t, vpolynomial(t * t, series, 19), t);
    vd quarters = vselect(diagonal, vall(0.5), vall(0));
    quarters = vselect(steep, 1 - quarters, quarters);
    quarters = vselect(x < 0, 2 - quarters, quarters);
    rest = vfma(quarters, vall(HALF_PI_MIDDLE), vselect(steep ^ (x < 0), -rest, rest));
    return vwith_sign(vfma(quarters, vall(HALF_PI_HIGH), rest), y);
}
