/* Which builds of the kernels this CPU and its operating system run: 0 baseline, 1 also AVX2,
   2 also AVX-512. The features match the compiler flags in CMakeLists.txt. */
#if defined(__x86_64__) && defined(__GNUC__)
static int cpu_level(void) {
    __builtin_cpu_init();
    if (!(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
          __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")))
        return 0;
    return 1 + (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
                __builtin_cpu_supports("avx512vpopcntdq"));
}
#elif defined(_M_X64)
#include <intrin.h>
static int has_bits(unsigned long long word, unsigned long long bits) {
    return (word & bits) == bits;
}
static int cpu_level(void) {
    int basic[4], extended[4];
    __cpuid(basic, 0);
    if (basic[0] < 7) return 0;
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    if (!has_bits(basic[2], 1u << 23 | 1u << 27) /* POPCNT, OSXSAVE */ ||
        !has_bits(_xgetbv(0), 0x06) /* the system saves YMM registers */ ||
        !has_bits(extended[1], 1u << 3 | 1u << 5 | 1u << 8) /* BMI, AVX2, BMI2 */)
        return 0;
    return 1 + (has_bits(_xgetbv(0), 0xe0) /* ZMM and mask registers */ &&
                has_bits(extended[1], 1u << 16 | 1u << 17 | 1u << 30 | 1u << 31) /* F DQ BW VL */ &&
                has_bits(extended[2], 1u << 14) /* VPOPCNTDQ */);
}
#else
static int cpu_level(void) { return 0; }
#endif
