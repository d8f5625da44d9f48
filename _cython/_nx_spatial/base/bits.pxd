# Bit counting, prefetching and hashing.
from libc.stdint cimport uint32_t, uint64_t


cdef extern from "base/bits.h" nogil:
    int count_bits(uint64_t word)
    int lowest_bit(uint64_t word)  # of a word that is not zero
    int leading_zeros(uint32_t word)  # of a word that is not zero
    void prefetch(const void* address)


cdef inline uint64_t fibonacci_hash(uint64_t key, int shift) noexcept nogil:
    """Fibonacci hashing: the first slot to try for a key, in a table of 2 ** (64 - shift)."""
    return key * 0x9E3779B97F4A7C15ULL >> shift
