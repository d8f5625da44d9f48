# Fast access to CPython's objects. None of these runs Python code or counts a reference.
from cpython.object cimport PyObject
from libc.stdint cimport uint32_t


cdef extern from "base/cpython_layouts.h":
    enum: PRIVATE_LAYOUTS

    # PyDict_Next, which also gives the key's stored hash, or -1 where that is not known.
    bint next_item(
        PyObject* dict, Py_ssize_t* position, PyObject** key, PyObject** value, Py_hash_t* hashed
    )
    # The address of a dict's table. It is good for prefetching only.
    const char* keys_table(PyObject* dict)
    # An empty dict that takes `size` items without growing.
    dict presized_dict(Py_ssize_t size)
    # The hash of a str that has been hashed before, as every key of a dict has.
    Py_hash_t stored_hash(PyObject* text)

    # A small int is an exact int whose magnitude is below 2 ** 30.
    bint is_small_int(PyObject* value)
    Py_ssize_t small_int(PyObject* value)
    # True for an exact int from 0 to 2 ** 60 - 1. Two such ints are equal if their hashes are.
    bint is_int_equal_to_hash(PyObject* value)

    ctypedef struct Twister:
        int used
        uint32_t words[624]
    # The state of a plain random.Random, or NULL where its layout is not known.
    Twister* twister_of(object generator)
