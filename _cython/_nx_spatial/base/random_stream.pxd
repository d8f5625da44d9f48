# Draws that equal those of a Python random generator, and advance it as its own methods would.
# None needs the GIL. Hold it all the same if threads that share a generator, as they do with
# seed=None, must never see the same draw.
cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

from _nx_spatial.base.bits cimport leading_zeros
from _nx_spatial.base.cpython_layouts cimport Twister
from _nx_spatial.base.typedefs cimport node_t


cdef enum:
    TWISTER_WORDS = 624
    TWISTER_LAG = 397

# NumPy's public `bitgen_t`.
cdef struct BitGenerator:
    void* state
    uint64_t (*next_uint64)(void* state) noexcept nogil
    uint32_t (*next_uint32)(void* state) noexcept nogil
    double (*next_double)(void* state) noexcept nogil


@cython.final
cdef class RandomStream:
    cdef object generator, bit_generator, lock
    cdef Twister* twister    # NULL unless the generator is a plain random.Random
    cdef BitGenerator* bits  # NULL unless it is networkx's wrapper of NumPy's bits

    cdef int _randoms(self, double* values, Py_ssize_t count) except -1 nogil
    cdef int64_t _below(self, uint32_t count) except -1 nogil
    cdef int _shuffle(self, node_t* items, Py_ssize_t count) except -1 nogil


cdef inline uint32_t _twisted(uint32_t word, uint32_t following, uint32_t lagged) noexcept nogil:
    cdef uint32_t joined = word & 0x80000000U | following & 0x7FFFFFFFU
    return lagged ^ joined >> 1 ^ (0U - (joined & 1U)) & 0x9908B0DFU


cdef inline void _twist(uint32_t* words) noexcept nogil:
    cdef Py_ssize_t i, turn = TWISTER_WORDS - TWISTER_LAG, last = TWISTER_WORDS - 1
    for i in range(turn):
        words[i] = _twisted(words[i], words[i + 1], words[i + TWISTER_LAG])
    for i in range(turn, last):
        words[i] = _twisted(words[i], words[i + 1], words[i - turn])
    words[last] = _twisted(words[last], words[0], words[last - turn])


cdef inline uint32_t _tempered(uint32_t word) noexcept nogil:
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680U
    word ^= word << 15 & 0xEFC60000U
    return word ^ word >> 18


cdef inline uint32_t _next_word(RandomStream stream) noexcept nogil:
    cdef int used = stream.twister.used
    if used >= TWISTER_WORDS:
        _twist(stream.twister.words)
        used = 0
    stream.twister.used = used + 1
    return _tempered(stream.twister.words[used])


cdef inline double _fraction(uint32_t high, uint32_t low) noexcept nogil:
    return (<int32_t>(high >> 5) * 67108864.0 + <int32_t>(low >> 6)) * (1.0 / 9007199254740992.0)


cdef inline double draw_random(RandomStream stream) except -1 nogil:
    """``random()``."""
    cdef double value
    if stream.twister == NULL:
        stream._randoms(&value, 1)
        return value
    cdef uint32_t high = _next_word(stream)
    return _fraction(high, _next_word(stream))


cdef inline int draw_randoms(RandomStream stream, double* values, Py_ssize_t count) except -1 nogil:
    """``random()``, `count` times, in loops that the compiler turns into vector code."""
    if stream.twister == NULL:
        return stream._randoms(values, count)
    cdef const uint32_t* words
    cdef Py_ssize_t i, ready, used
    while count > 0:
        used = stream.twister.used
        ready = min(count, (TWISTER_WORDS - used) // 2)
        if ready <= 0:
            ready = 1
            values[0] = draw_random(stream)
        else:
            words = &stream.twister.words[used]
            stream.twister.used = <int>(used + 2 * ready)
            for i in range(ready):
                values[i] = _fraction(_tempered(words[2 * i]), _tempered(words[2 * i + 1]))
        values += ready
        count -= ready
    return 0


cdef inline int64_t draw_below(RandomStream stream, uint32_t count) except -1 nogil:
    """The index that ``choice`` picks among `count` items. With none, it raises as that does."""
    if stream.twister == NULL or count == 0:
        return stream._below(count)
    cdef int spare = leading_zeros(count)
    cdef uint32_t index = _next_word(stream) >> spare
    while index >= count:
        index = _next_word(stream) >> spare
    return index


cdef inline int shuffle(RandomStream stream, node_t* items, Py_ssize_t count) except -1 nogil:
    """``shuffle(items)``."""
    return stream._shuffle(items, count)


cdef int _yield_gil() except -1


cdef inline int poll_interrupt_with_gil(int64_t* steps, int64_t more) except -1:
    """As `poll_interrupt`, for a kernel that holds the GIL. Other threads get a turn too."""
    steps[0] += more
    if steps[0] >= 2000000:
        steps[0] = 0
        _yield_gil()
    return 0
