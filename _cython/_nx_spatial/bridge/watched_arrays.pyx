"""Arrays of an adjacency for a run of small queries, which hold until a watched dict is edited.

They are made once the queries on the dicts have cost as much as a conversion, as in the ski rental
problem (Karlin, Manasse, Rudolph and Sleator, 1988). Each edit that discards them doubles the wait,
so conversions add at most a constant factor to the time, however edits and queries alternate.
"""

cimport cython
from libc.math cimport INFINITY

from _nx_spatial.bridge.watching cimport edits_so_far

from _nx_spatial.bridge.convert import to_csr
from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.bridge.watching import watch


cdef enum:
    NODE_COST = 4  # A node takes as long to convert as so many arcs,
    FIXED_COST = 400  # and so does setting up the arrays.


@cython.final
@cython.auto_pickle(False)
cdef class WatchedArrays:
    """Keeps ``make(node_index, csr, rows)``, after work worth `patience` conversions of `adj`."""

    def __cinit__(self, dict adj not None, make, double patience):
        self.adj, self.make, self.patience, self.arcs = adj, make, patience, -1

    cdef object current(self):
        """What `make` gave for the graph as it is now, or None if the dicts must be read."""
        if self.arrays is None:
            if self.work < self.patience * (FIXED_COST + NODE_COST * len(self.adj) + self.arcs):
                return None
            if self.arcs < 0:
                self.arcs = sum(map(len, self.adj.values()))
                return self.current()
            self._convert()
        if self.edits != edits_so_far():
            self.arrays, self.work, self.patience, self.arcs = None, 0, 2 * self.patience, -1
        return self.arrays

    cdef int _convert(self) except -1:
        """The dicts are watched before they are read, so that no edit falls in between."""
        cdef uint64_t edits = edits_so_far()
        if watch([self.adj]) and watch(rows := list(self.adj.values())):
            index = NodeIndex(list(self.adj))
            self.edits, self.arrays = edits, self.make(index, to_csr(index, rows), rows)
        else:
            self.patience = INFINITY
        return 0
