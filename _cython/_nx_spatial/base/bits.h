/* Bit counting and prefetching, on every compiler. */
#pragma once
#include <stdint.h>

#if defined(__GNUC__)
#define lowest_bit(word) __builtin_ctzll(word)
#define leading_zeros(word) __builtin_clz(word)
#define prefetch(address) __builtin_prefetch(address)
#else
#include <intrin.h>
static inline int lowest_bit(uint64_t word) {
    unsigned long index;
    _BitScanForward64(&index, word);
    return (int)index;
}
static inline int leading_zeros(uint32_t word) {
    unsigned long index;
    _BitScanReverse(&index, word);
    return 31 - (int)index;
}
#define prefetch(address) ((void)0)
#endif

static inline int count_bits(uint64_t word) {
#if defined(__GNUC__) && (defined(__POPCNT__) || !defined(__x86_64__))
    return __builtin_popcountll(word);
#elif defined(__AVX2__)
    return (int)__popcnt64(word);
#else
    word -= word >> 1 & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + (word >> 2 & 0x3333333333333333u);
    return (int)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56);
#endif
}
