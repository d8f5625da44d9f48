/* Two more operations on the vectors of lanes.h, for kernels that hold sets of lanes as bits. */
#pragma once
#include "lanes.h"

/* vlanes: the mask whose lanes are the lowest WIDTH bits.
   vtotal: the sum of a vector's lanes, by adding its upper half to its lower until one is left. */
#if WIDTH == 1
static inline vmask vlanes(unsigned bits) { return bits & 1; }
static inline double vtotal(vec a) { return a; }
#else
static inline double total_of_2(__m128d a) {
    return _mm_cvtsd_f64(_mm_add_sd(a, _mm_unpackhi_pd(a, a)));
}
#endif

#if WIDTH > 2
static inline double total_of_4(__m256d a) {
    return total_of_2(_mm_add_pd(_mm256_castpd256_pd128(a), _mm256_extractf128_pd(a, 1)));
}
#endif

#if WIDTH == 2
static inline vmask vlanes(unsigned bits) {
    __m128i own = _mm_set_epi32(2, 2, 1, 1);
    return _mm_castsi128_pd(_mm_cmpeq_epi32(_mm_and_si128(_mm_set1_epi32((int)bits), own), own));
}
#define vtotal total_of_2
#elif WIDTH == 4
static inline vmask vlanes(unsigned bits) {
    __m256i own = _mm256_set_epi32(8, 8, 4, 4, 2, 2, 1, 1), all = _mm256_set1_epi32((int)bits);
    return _mm256_castsi256_pd(_mm256_cmpeq_epi32(_mm256_and_si256(all, own), own));
}
#define vtotal total_of_4
#elif WIDTH == 8
static inline vmask vlanes(unsigned bits) { return (vmask)bits; }
static inline double vtotal(vec a) {
    return total_of_4(_mm256_add_pd(_mm512_castpd512_pd256(a), _mm512_extractf64x4_pd(a, 1)));
}
#endif
