#include "kernel/noise.h"

#include "base/hash.h"
#include "kernel/simd.h"

struct stream {
    vu a, b, c, d;
};

INLINE struct stream stream_load(const uint32_t *at)
{
    return (struct stream){vloadu(at), vloadu(at + BLOCK), vloadu(at + 2 * BLOCK),
                           vloadu(at + 3 * BLOCK)};
}

INLINE void stream_store(uint32_t *at, struct stream s)
{
    vstoreu(at, s.a);
    vstoreu(at + BLOCK, s.b);
    vstoreu(at + 2 * BLOCK, s.c);
    vstoreu(at + 3 * BLOCK, s.d);
}

INLINE vu rotate(vu word, int bits)
{
    return word << bits | word >> (32 - bits);
}

/* xoshiro128++ (Blackman and Vigna). */
INLINE vu stream_next(struct stream *s)
{
    struct stream was = *s;
    s->a = vxor3(was.b, was.d, was.a);
    s->b = vxor3(was.a, was.c, was.b);
    s->c = vxor3(was.a, was.c, was.b << 9);
    s->d = rotate(was.b ^ was.d, 11);
    return rotate(was.a + was.d, 7) + was.a;
}

INLINE vu draw_word(uint32_t *at)
{
    struct stream s = stream_load(at);
    vu word = stream_next(&s);
    stream_store(at, s);
    return word;
}

INLINE vf polynomial(vf x, const float *c, int count)
{
    vf sum = vallf(c[count - 1]);
#pragma GCC unroll 8
    for (int k = count - 2; k >= 0; k--)
        sum = vfmaf(sum, x, vallf(c[k]));
    return sum;
}

/* -2 log u, with u from the word's top 30 bits. The polynomial is the minimax fit of
 * -2 log(1 + f) / f, within 2e-7. */
INLINE vf minus_twice_log(vu word)
{
    static const float fit[] = {-1.99999988F, 1.00000727F,  -0.666701198F, 0.499398172F,
                                -0.39800328F, 0.345016658F, -0.324451834F, 0.202137977F};
    const int32_t sqrt_half = 0x3f3504f3;
    vi bits = (vi) __builtin_convertvector((vi)(word >> 1 | 1), vf) - (sqrt_half + (31 << 23));
    vf exponent = __builtin_convertvector(bits >> 23, vf);
    vf f = (vf)((bits & 0x7fffff) + sqrt_half) - 1;
    return vfmaf(polynomial(f, fit, 8), f, exponent * -1.38629436F);
}

/* Box-Muller's radius, with a sign from the bit that the logarithm leaves unused. */
INLINE vf signed_radius(vu word)
{
    return (vf)((vu)vsqrtf(minus_twice_log(word)) ^ word << 31);
}

/* A direction on the right half of the circle, which the radius's sign completes. The
 * polynomials are minimax fits of cos and sin of t pi / 2, within 5e-8. */
INLINE void direction(vu word, vf *cosine, vf *sine)
{
    static const float cos_fit[] = {0.99999994F, -1.23369825F, 0.253650755F, -0.0208106302F,
                                    0.000858191517F};
    static const float sin_fit[] = {1.57079625F, -0.645963371F, 0.079688482F, -0.00467222789F,
                                    0.000150820546F};
    vf t = __builtin_convertvector((vi)word, vf) * 0x1p-31F;
    *cosine = polynomial(t * t, cos_fit, 5);
    *sine = polynomial(t * t, sin_fit, 5) * t;
}

INLINE void store_widened(double *to, vf value)
{
    vstore(to, vwiden(value, 0));
    vstore(to + DOUBLES, vwiden(value, 1));
}

static void normals(uint32_t *restrict streams, int pairs, double *restrict rows)
{
    for (; pairs > 0; pairs--, rows += 2 * BLOCK) {
        /* Short passes let the processor overlap more vectors than one long chain would. */
        _Alignas(VECTOR_BYTES) uint32_t words[2][BLOCK];
        _Alignas(VECTOR_BYTES) float radii[BLOCK];
        FOR_WORDS (i) {
            struct stream s = stream_load(streams + i);
            vstoreu(words[0] + i, stream_next(&s));
            vstoreu(words[1] + i, stream_next(&s));
            stream_store(streams + i, s);
        }
        FOR_WORDS (i)
            vstoref(radii + i, signed_radius(vloadu(words[0] + i)));
        FOR_WORDS (i) {
            vf cosine, sine;
            direction(vloadu(words[1] + i), &cosine, &sine);
            store_widened(rows + i, vloadf(radii + i) * cosine);
            store_widened(rows + BLOCK + i, vloadf(radii + i) * sine);
        }
    }
}

static void uniforms(uint32_t *streams, double *row)
{
    FOR_WORDS (i) {
        vf whole = __builtin_convertvector((vi)(draw_word(streams + i) >> 8), vf);
        for (int half = 0; half < 2; half++)
            vstore(row + i + half * DOUBLES, (vwiden(whole, half) + 0.5) * 0x1p-24);
    }
}

static void log_uniforms(uint32_t *streams, double *row)
{
    FOR_WORDS (i)
        store_widened(row + i, minus_twice_log(draw_word(streams + i)) * -0.5F);
}

static void indices(uint32_t *streams, uint32_t count, uint32_t *row)
{
    FOR_WORDS (i)
        vstoreu(row + i, vmultiply_high(draw_word(streams + i), count));
}

static void reshuffle(uint32_t *streams)
{
    FOR_WORDS (i)
        vstoreu(streams + SHUFFLE_KEY_ROW * BLOCK + i, draw_word(streams + i));
}

/* The top bits of the result depend on every bit of the word. */
INLINE vu scramble(vu word)
{
    word = (word ^ word >> 16) * 0x7feb352d;
    return (word ^ word >> 15) * 0x846ca68b;
}

/* The swap-or-not shuffle (Hoang, Morris and Rogaway) gives each particle a permutation of any
 * number of rows from one stored word. Each round pairs the places off and swaps some pairs, so
 * it is a permutation exactly; any two places are uniform but for a share of 2^-ROUNDS. */
static void shuffled(const uint32_t *streams, uint32_t count, uint32_t first, int positions,
                     uint32_t *restrict rows)
{
    enum { ROUNDS = 10 };
    for (int k = 0; k < positions; k++)
        FOR_WORDS (i)
            vstoreu(rows + k * BLOCK + i, first + (uint32_t)k + (vu){0});
    for (uint32_t round = 0; round < ROUNDS; round++) {
        _Alignas(VECTOR_BYTES) uint32_t keys[BLOCK], sums[BLOCK];
        FOR_WORDS (i) {
            vu key = scramble(vloadu(streams + SHUFFLE_KEY_ROW * BLOCK + i) + round * 0x9e3779b9);
            vstoreu(keys + i, key);
            vstoreu(sums + i, vmultiply_high(key, count));
        }
        for (uint32_t *row = rows; row < rows + positions * BLOCK; row += BLOCK) {
            FOR_WORDS (i) {
                vu place = vloadu(row + i), partner = vloadu(sums + i) - place;
                partner += (vu)((vi)partner >> 31) & count;
                /* Both of a pair must toss the same coin, and they have the same product. */
                vi swap = (vi)scramble(place * partner + vloadu(keys + i)) >> 31;
                vstoreu(row + i, place ^ ((place ^ partner) & (vu)swap));
            }
        }
    }
}

/* Consecutive outputs of one SplitMix64 sequence, which are distinct, so no state is all zero. */
static void seed(uint32_t *streams, uint64_t seed, uint64_t first_particle)
{
    uint64_t origin = hash_mix(seed + HASH_GOLDEN);
    for (uint64_t half = 0; half < 2; half++) {
        uint32_t *rows = streams + 2 * half * BLOCK;
        for (uint64_t i = 0; i < BLOCK; i++) {
            uint64_t bits = hash_mix(origin + (2 * (first_particle + i) + half) * HASH_GOLDEN);
            rows[i] = (uint32_t)bits;
            rows[BLOCK + i] = (uint32_t)(bits >> 32);
        }
    }
    memset(streams + SHUFFLE_KEY_ROW * BLOCK, 0, BLOCK * sizeof *streams);
}

const struct noise KERNEL(noise) = {
    .seed = seed,
    .normals = normals,
    .uniforms = uniforms,
    .log_uniforms = log_uniforms,
    .indices = indices,
    .reshuffle = reshuffle,
    .shuffled = shuffled,
};
