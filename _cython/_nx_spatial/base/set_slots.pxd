# Reads the table of an exact set. None of these runs Python code or counts a reference.
from cpython.object cimport PyObject


cdef extern from "base/set_slots.h":
    # The number of slots, or 0 where the layout is not known.
    Py_ssize_t slot_count(set members)
    # The address of the table. Rebuilding one of more than 8 slots changes it.
    const void* table_of(set members)
    # The member in a slot, or NULL.
    PyObject* member_at(set members, Py_ssize_t slot)
    # The slot that holds this very object, or -1 if it was not found.
    Py_ssize_t slot_of(set members, object member, Py_hash_t hashed)
