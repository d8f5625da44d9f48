# Draws that equal those of a Python random generator, and advance it as its own methods would.
# None needs the GIL. Hold it all the same if threads that share a generator, as they do with
# seed=None, must never see the same draw.
cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from _nx_spatial.typedefs cimport node_t


cdef enum:
    TWISTER_WORDS = 624

# The fields of a random.Random object.
cdef struct Twister:
    int used
    uint32_t words[TWISTER_WORDS]

# NumPy's public `bitgen_t`.
cdef struct BitGenerator:
    void* state
    uint64_t (*next_uint64)(void* state) noexcept nogil
    uint32_t (*next_uint32)(void* state) noexcept nogil
    double (*next_double)(void* state) noexcept nogil


@cython.final
cdef class Stream:
    cdef object generator, bit_generator, lock
    cdef Twister* twister    # NULL unless the generator is a plain random.Random
    cdef BitGenerator* bits  # NULL unless it is networkx's wrapper of NumPy's bits

    cdef void _twist(self) noexcept nogil
    cdef double _random(self) except -1 nogil
    cdef int64_t _below(self, uint32_t count) except -1 nogil
    cdef int _shuffle(self, node_t* items, Py_ssize_t count) except -1 nogil


cdef inline uint32_t tempered(uint32_t word) noexcept nogil:
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680U
    word ^= word << 15 & 0xEFC60000U
    return word ^ word >> 18


cdef inline uint32_t _next_word(Stream stream) noexcept nogil:
    cdef int used = stream.twister.used
    if used >= TWISTER_WORDS:
        stream._twist()
        used = 0
    stream.twister.used = used + 1
    return tempered(stream.twister.words[used])


cdef inline int _spare_bits(uint32_t count) noexcept nogil:
    """The leading zeros of a number that is not zero."""
    cdef int spare = 0, step = 16
    while step:
        if count >> (32 - step) == 0:
            count <<= step
            spare += step
        step >>= 1
    return spare


cdef inline double draw_random(Stream stream) except -1 nogil:
    """``random()``."""
    if stream.twister == NULL:
        return stream._random()
    cdef int64_t high = _next_word(stream) >> 5
    return (high << 26 | _next_word(stream) >> 6) * (1.0 / 9007199254740992.0)


cdef inline int64_t draw_below(Stream stream, uint32_t count) except -1 nogil:
    """The place that ``choice`` picks among `count` items. With none, it raises as that does."""
    if stream.twister == NULL or count == 0:
        return stream._below(count)
    cdef int spare = _spare_bits(count)
    cdef uint32_t place = _next_word(stream) >> spare
    while place >= count:
        place = _next_word(stream) >> spare
    return place


cdef inline int shuffle(Stream stream, node_t* items, Py_ssize_t count) except -1 nogil:
    """``shuffle(items)``."""
    return stream._shuffle(items, count)
