/* SplitMix64's finaliser: seeds the particles' streams and digests their state. */
#pragma once

#include <stdint.h>

#define HASH_GOLDEN UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t hash_mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

static inline uint64_t hash_join(uint64_t hash, uint64_t word)
{
    return hash_mix((hash + HASH_GOLDEN) ^ hash_mix(word + HASH_GOLDEN));
}
