/* SIMD vectors of doubles, in the widest register of the variant being compiled. All but vtotal
   work lane by lane, so results do not depend on WIDTH. base/simd.pxd describes each operation. */
#pragma once

#if defined(__AVX512F__)
#include <immintrin.h>
#define WIDTH 8
typedef __m512d vec;
typedef __mmask8 vmask;
#define VECTOR(operation) _mm512_##operation##_pd
#define vless(a, b) _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ)
#define vequal(a, b) _mm512_cmp_pd_mask(a, b, _CMP_EQ_OQ)
#define vbits(p) ((unsigned)(p))
#define vkeep(p, a) _mm512_maskz_mov_pd(p, a)
#define vselect(p, a, b) _mm512_mask_blend_pd(p, b, a)
#elif defined(__AVX2__)
#include <immintrin.h>
#define WIDTH 4
typedef __m256d vec, vmask;
#define VECTOR(operation) _mm256_##operation##_pd
#define vless(a, b) _mm256_cmp_pd(a, b, _CMP_LT_OQ)
#define vequal(a, b) _mm256_cmp_pd(a, b, _CMP_EQ_OQ)
#define vselect(p, a, b) _mm256_blendv_pd(b, a, p)
#elif defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define WIDTH 2
typedef __m128d vec, vmask;
#define VECTOR(operation) _mm_##operation##_pd
#define vless _mm_cmplt_pd
#define vequal _mm_cmpeq_pd
static inline vec vselect(vmask p, vec a, vec b) {
    return _mm_or_pd(_mm_and_pd(p, a), _mm_andnot_pd(p, b));
}
#else
#define WIDTH 1
typedef double vec;
typedef int vmask;
static inline vec vload(const double *from) { return *from; }
static inline void vstore(double *to, vec a) { *to = a; }
static inline vec vfill(double x) { return x; }
static inline vec vadd(vec a, vec b) { return a + b; }
static inline vec vsub(vec a, vec b) { return a - b; }
static inline vec vmul(vec a, vec b) { return a * b; }
static inline vec vdiv(vec a, vec b) { return a / b; }
static inline vec vmin(vec a, vec b) { return a < b ? a : b; }
static inline vec vmax(vec a, vec b) { return a > b ? a : b; }
static inline vmask vless(vec a, vec b) { return a < b; }
static inline vmask vequal(vec a, vec b) { return a == b; }
static inline unsigned vbits(vmask p) { return (unsigned)p; }
static inline vec vkeep(vmask p, vec a) { return p ? a : 0.0; }
static inline vec vselect(vmask p, vec a, vec b) { return p ? a : b; }
#endif

#if WIDTH > 1
#define vload VECTOR(loadu)
#define vstore VECTOR(storeu)
#define vfill VECTOR(set1)
#define vadd VECTOR(add)
#define vsub VECTOR(sub)
#define vmul VECTOR(mul)
#define vdiv VECTOR(div)
#define vmin VECTOR(min)
#define vmax VECTOR(max)
#endif
#if WIDTH == 2 || WIDTH == 4
#define vkeep VECTOR(and)
#define vbits(p) ((unsigned)VECTOR(movemask)(p))
#endif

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
