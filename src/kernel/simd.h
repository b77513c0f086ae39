/* Vectors as wide as the instruction set being compiled for. This is the only file that knows
 * the sets apart, and each operation here gives the same bits on all of them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "kernel/block.h"

#if defined(__AVX512F__)
#include <immintrin.h>
#define VECTOR_BYTES 64
#define NATIVE(operation) _mm512_##operation
#elif defined(__AVX2__) && defined(__FMA__)
#include <immintrin.h>
#define VECTOR_BYTES 32
#define NATIVE(operation) _mm256_##operation
#else
#define VECTOR_BYTES 16
#endif

#define INLINE static inline __attribute__((always_inline))

enum { DOUBLES = VECTOR_BYTES / 8, FLOATS = VECTOR_BYTES / 4 };

typedef double vd __attribute__((vector_size(VECTOR_BYTES)));
typedef int64_t vmask __attribute__((vector_size(VECTOR_BYTES))); /* a comparison of two vd */
typedef uint64_t vbits __attribute__((vector_size(VECTOR_BYTES)));
typedef float vf __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t vi __attribute__((vector_size(VECTOR_BYTES))); /* also a comparison of two vf */
typedef uint32_t vu __attribute__((vector_size(VECTOR_BYTES)));

/* Over one row of a block, of doubles or of 32-bit words. */
#define FOR_VECTORS(i) for (int i = 0; (i) < BLOCK; (i) += DOUBLES)
#define FOR_WORDS(i) for (int i = 0; (i) < BLOCK; (i) += FLOATS)

typedef double vd_unaligned __attribute__((vector_size(VECTOR_BYTES), aligned(8)));
typedef float vf_unaligned __attribute__((vector_size(VECTOR_BYTES), aligned(4)));
typedef uint32_t vu_unaligned __attribute__((vector_size(VECTOR_BYTES), aligned(4)));

INLINE vd vload(const double *from)
{
    return *(const vd_unaligned *)from;
}

INLINE void vstore(double *to, vd value)
{
    *(vd_unaligned *)to = value;
}

INLINE vf vloadf(const float *from)
{
    return *(const vf_unaligned *)from;
}

INLINE void vstoref(float *to, vf value)
{
    *(vf_unaligned *)to = value;
}

INLINE vu vloadu(const uint32_t *from)
{
    return *(const vu_unaligned *)from;
}

INLINE void vstoreu(uint32_t *to, vu value)
{
    *(vu_unaligned *)to = value;
}

INLINE vd vall(double value)
{
    return value - (vd){0};
}

INLINE vf vallf(float value)
{
    return value - (vf){0};
}

INLINE vd vselect(vmask where, vd then, vd otherwise)
{
    return (vd)((where & (vmask)then) | (~where & (vmask)otherwise));
}

INLINE vf vselectf(vi where, vf then, vf otherwise)
{
    return (vf)((where & (vi)then) | (~where & (vi)otherwise));
}

INLINE vd vabs(vd value)
{
    return (vd)((vmask)value & INT64_MAX);
}

#ifdef NATIVE
#define LANEWISE(type, count, native, expression) return NATIVE(native)
#else
#define LANEWISE(type, count, native, expression) \
    type result;                                  \
    for (int i = 0; i < (count); i++)             \
        result[i] = (expression);                 \
    return result
#endif

/* a * b + c, rounded once. */
INLINE vd vfma(vd a, vd b, vd c)
{
    LANEWISE(vd, DOUBLES, fmadd_pd(a, b, c), __builtin_fma(a[i], b[i], c[i]));
}

INLINE vf vfmaf(vf a, vf b, vf c)
{
    LANEWISE(vf, FLOATS, fmadd_ps(a, b, c), __builtin_fmaf(a[i], b[i], c[i]));
}

INLINE vd vsqrt(vd a)
{
    LANEWISE(vd, DOUBLES, sqrt_pd(a), __builtin_sqrt(a[i]));
}

INLINE vf vsqrtf(vf a)
{
    LANEWISE(vf, FLOATS, sqrt_ps(a), __builtin_sqrtf(a[i]));
}

/* These four return `b` when either argument is NaN. */
INLINE vd vmin(vd a, vd b)
{
    LANEWISE(vd, DOUBLES, min_pd(a, b), a[i] < b[i] ? a[i] : b[i]);
}

INLINE vd vmax(vd a, vd b)
{
    LANEWISE(vd, DOUBLES, max_pd(a, b), a[i] > b[i] ? a[i] : b[i]);
}

INLINE vf vminf(vf a, vf b)
{
    LANEWISE(vf, FLOATS, min_ps(a, b), a[i] < b[i] ? a[i] : b[i]);
}

INLINE vf vmaxf(vf a, vf b)
{
    LANEWISE(vf, FLOATS, max_ps(a, b), a[i] > b[i] ? a[i] : b[i]);
}

/* Bit i is set where lane i of the comparison holds. */
INLINE unsigned vlanes(vmask where)
{
#if VECTOR_BYTES == 64
    return _mm512_movepi64_mask((__m512i)where);
#elif VECTOR_BYTES == 32
    return (unsigned)_mm256_movemask_pd((__m256d)where);
#else
    return (unsigned)((where[0] & 1) | (where[1] & 2));
#endif
}

/* The lower (0) or upper (1) half of the floats, as doubles. */
INLINE vd vwiden(vf value, int half)
{
#if VECTOR_BYTES == 64
    return _mm512_cvtps_pd(half ? _mm512_extractf32x8_ps(value, 1) : _mm512_castps512_ps256(value));
#elif VECTOR_BYTES == 32
    return _mm256_cvtps_pd(half ? _mm256_extractf128_ps(value, 1) : _mm256_castps256_ps128(value));
#else
    return (vd){value[2 * half], value[2 * half + 1]};
#endif
}
