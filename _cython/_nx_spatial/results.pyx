"""A result's dict, made without hashing a node.

The graph's adjacency has the same keys in the same order, and a dict is copied as one block. So the
result is a copy of that, with its values overwritten: three to five times faster than filling one.
"""

from cpython.object cimport PyObject

from _nx_spatial.dict_items cimport item_of, next_item


cdef extern from "dict_items.h":
    int replace_value(PyObject* dict, Py_ssize_t at, PyObject* key, PyObject* value) except -1


def by_key(list keys not None, list values not None, dict model):
    """``dict(zip(keys, values))``. Quick if `model` is an adjacency with those very keys."""
    cdef Py_ssize_t count = len(keys), position = 0, i
    cdef PyObject *key
    cdef PyObject *old
    cdef Py_hash_t hashed
    if model is not None and len(model) == count == len(values):
        result = model.copy()
        for i in range(count):
            if not next_item(<PyObject*>result, &position, &key, &old, &hashed):
                break
            if key != item_of(<PyObject*>keys, i):
                break
            replace_value(<PyObject*>result, position, key, item_of(<PyObject*>values, i))
        else:
            return result
    return dict(zip(keys, values, strict=True))
