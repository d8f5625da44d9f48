/* A set of 512 bits: one register with AVX-512, and loops that compilers vectorize without. */
#pragma once
#include "base/bits.h"

typedef struct { uint64_t word[8]; } Bitset;

#if defined(__AVX512F__)
#include <immintrin.h>
static inline int unite(Bitset *to, const Bitset *own, const Bitset *sets, const int32_t *which,
                        const int32_t *end) {
    __m512i all = _mm512_load_si512(own);
    for (; which < end; which += 4)
        all = _mm512_or_si512(
            _mm512_or_si512(all, _mm512_or_si512(_mm512_load_si512(sets + which[0]),
                                                 _mm512_load_si512(sets + which[1]))),
            _mm512_or_si512(_mm512_load_si512(sets + which[2]),
                            _mm512_load_si512(sets + which[3])));
    _mm512_store_si512(to, all);
    __m128i counts = _mm512_cvtepi64_epi8(_mm512_popcnt_epi64(all));
    return _mm_cvtsi128_si32(_mm_sad_epu8(counts, _mm_setzero_si128()));
}
#else
static inline int unite(Bitset *to, const Bitset *own, const Bitset *sets, const int32_t *which,
                        const int32_t *end) {
    Bitset all = *own;
    int count = 0;
    for (; which < end; which += 4) {
        const Bitset *a = sets + which[0], *b = sets + which[1];
        const Bitset *c = sets + which[2], *d = sets + which[3];
        for (int k = 0; k < 8; k++)
            all.word[k] |= a->word[k] | b->word[k] | c->word[k] | d->word[k];
    }
    *to = all;
    for (int k = 0; k < 8; k++) count += count_bits(to->word[k]);
    return count;
}
#endif
