from libc.stdint cimport uint64_t


cdef extern from "bits.h" nogil:
    int count_bits(uint64_t word)
    int lowest_bit(uint64_t word)  # of a word that is not zero
    void prefetch(const void* address)
