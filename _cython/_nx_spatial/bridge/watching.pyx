"""Tells in constant time that no watched dict was edited, by CPython's dict watchers.

From Python 3.12 on, the interpreter reports each change of a watched dict before it makes it. All
reports add to one count, so an edit of any graph merely sends the others back to a full comparison.
Python 3.11 has no watchers, and there nothing is ever known to be unchanged.
"""

cimport cython
from libc.stdint cimport uint64_t

from _nx_spatial.bridge.weights cimport WeightReader


cdef extern from *:
    """
    static uint64_t edit_count = 0;

    #if PY_VERSION_HEX >= 0x030C0000 && !defined(Py_GIL_DISABLED)
    static int count_edit(PyDict_WatchEvent event, PyObject *dict, PyObject *key, PyObject *value) {
        edit_count += event != PyDict_EVENT_DEALLOCATED;
        return 0;
    }
    #define add_watcher() PyDict_AddWatcher(count_edit)
    #define watch_dict PyDict_Watch
    #else
    #define add_watcher() (-1)
    #define watch_dict(watcher, dict) 0
    #endif
    """
    uint64_t edit_count
    int add_watcher() except? -1
    int watch_dict(int watcher, object dict) except -1


cdef int watcher = -1
try:
    watcher = add_watcher()
except RuntimeError:  # An interpreter has only a few, and other libraries took them.
    pass


cdef uint64_t edits_so_far() noexcept:
    return edit_count


cdef bint watch_one(mapping) except -1:
    """Have all later edits of a dict counted. Returns whether that is possible."""
    if watcher < 0 or type(mapping) is not dict:
        return False
    watch_dict(watcher, mapping)
    return True


def watch(dicts):
    """Have all later edits of these dicts counted. Returns whether that is possible."""
    for mapping in dicts:
        if not watch_one(mapping):
            return False
    return watcher >= 0


@cython.final
@cython.auto_pickle(False)
cdef class Checkpoint:
    """The moment before a graph's watched dicts are read, and the weight that is read."""

    cdef uint64_t edits
    cdef object adj
    cdef WeightReader reader

    def __cinit__(self, adj, WeightReader reader):
        self.edits, self.adj, self.reader = edit_count, adj, reader

    def holds(self, adj, WeightReader reader):
        """Whether the same is asked for, and no watched dict has changed since."""
        if self.edits != edit_count or self.adj is not adj:
            return False
        if reader is None or self.reader is None:
            return reader is self.reader
        name, known = reader.name, self.reader.name
        return reader.default is self.reader.default and (
            name is known or (type(name) is str and type(known) is str and name == known)
        )
