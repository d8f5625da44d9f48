"""A result's dict, made at its final size so that it never has to grow. Linear time."""

from _nx_spatial.base.cpython_layouts cimport presized_dict


def by_key(list keys not None, list values not None):
    """``dict(zip(keys, values))``."""
    if len(keys) != len(values):
        raise ValueError("there must be one value for each key")
    cdef dict result = presized_dict(len(keys))
    cdef Py_ssize_t i
    for i in range(len(keys)):
        result[keys[i]] = values[i]
    return result
