"""Python's random stream, for kernels.

A plain ``random.Random`` is advanced in place, so there is no state to copy in or to put back,
whatever happens between two draws. Some draws are checked at import, and if they differ from
Python's, the generator's methods are called instead. NumPy's bit generators are read through their
C interface. A draw takes constant time.

Matsumoto and Nishimura, "Mersenne Twister", 1998.
"""

from random import Random
from threading import main_thread

cimport cython
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport int64_t, uint32_t

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport leading_zeros
from _nx_spatial.base.cpython_layouts cimport twister_of
from _nx_spatial.base.interrupt cimport check_interrupt
from _nx_spatial.base.typedefs cimport node_t

from numpy import arange, empty


cdef bint in_place = True
cdef dict METHODS = dict(vars(Random))


cdef bint class_is_unpatched() except -1:
    methods = vars(Random)
    for name in ("random", "getrandbits", "choice", "shuffle"):
        if methods.get(name) is not METHODS.get(name):
            return False
    return True


cdef int _yield_gil() except -1:
    # Entering any Python function hands the GIL to a thread that has asked for it. Releasing it
    # for a moment would not do: each release makes that thread start its wait anew.
    main_thread()
    return check_interrupt()


@cython.final
cdef class RandomStream:
    """The draws of `generator`. `bit_generator` is the one behind networkx's wrapper, if any."""

    def __cinit__(self, generator, bit_generator=None):
        self.generator = generator
        if bit_generator is not None:
            self.bit_generator, self.lock = bit_generator, bit_generator.lock
            self.bits = <BitGenerator*>PyCapsule_GetPointer(bit_generator.capsule, "BitGenerator")
        # A second attribute, beside `gauss_next`, may be a method that was patched.
        elif in_place and type(generator) is Random and len(generator.__dict__) <= 1:
            if class_is_unpatched():
                self.twister = twister_of(generator)

    def random(self):
        """The generator's ``random()``."""
        return draw_random(self)

    def randoms(self, Py_ssize_t count):
        """An array of the generator's next `count` values of ``random()``."""
        values = empty(count)
        draw_randoms(self, <double*>data_of(values), count)
        return values

    def below(self, uint32_t count):
        """The generator's ``choice(range(count))``."""
        return draw_below(self, count)

    def shuffle(self, node_t[::1] items):
        """The generator's ``shuffle(items)``."""
        self._shuffle(&items[0] if items.shape[0] else NULL, items.shape[0])

    cdef int _randoms(self, double* values, Py_ssize_t count) except -1 nogil:
        cdef Py_ssize_t i
        with gil:
            if self.bits != NULL:
                with self.lock:
                    for i in range(count):
                        values[i] = self.bits.next_double(self.bits.state)
                return 0
            for i in range(count):
                values[i] = self.generator.random()
                if not 0 <= values[i] < 1:
                    raise ValueError(f"the seed's random() gave {values[i]}: not in [0, 1)")
        return 0

    cdef int64_t _below(self, uint32_t count) except -1 nogil:
        cdef uint32_t word, index = count
        with gil:
            if self.bits == NULL or count == 0:
                indices = range(count)
                return indices.index(int(self.generator.choice(indices)))
            # The wrapper takes a word's bytes from the low end, and reads them as big-endian.
            with self.lock:
                while index >= count:
                    word = self.bits.next_uint32(self.bits.state)
                    word = word << 24 | (word & 0xFF00U) << 8 | word >> 8 & 0xFF00U | word >> 24
                    index = word >> leading_zeros(count)
        return index

    cdef int _shuffle(self, node_t* items, Py_ssize_t count) except -1 nogil:
        cdef Py_ssize_t i, other
        if self.twister == NULL and self.bits == NULL:
            with gil:
                shuffled = [items[i] for i in range(count)]
                self.generator.shuffle(shuffled)
                for i in range(count):
                    items[i] = shuffled[i]
            return 0
        for i in range(count - 1, 0, -1):
            other = draw_below(self, <uint32_t>(i + 1))
            items[i], items[other] = items[other], items[i]
        return 0


cdef bint draws_are_known() except -1:
    ours, theirs, items, expected = Random(1), Random(1), arange(9, dtype="i4"), list(range(9))
    stream = RandomStream(ours)
    stream.shuffle(items)
    theirs.shuffle(expected)
    drawn = items.tolist(), stream.below(1000), stream.random(), ours.random()
    return drawn == (expected, theirs.choice(range(1000)), theirs.random(), theirs.random())


in_place = draws_are_known()
