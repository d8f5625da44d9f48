"""Topological sorting by Kahn's algorithm (1962), a generation at a time, in O(n + m) time.

It reads the graph's own rows as it goes, so that it sees what the caller edits between generations.
"""

from cpython.object cimport PyObject

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.bridge.node_index cimport NodeIndex, number_of

CHANGED = "Graph changed during iteration"


cdef class Generations:
    """Iterates over lists of nodes, each of those whose predecessors are all in earlier lists."""

    cdef Arena arena
    cdef NodeIndex node_index
    cdef object present, successors
    cdef bint multigraph
    cdef Py_ssize_t* in_degree
    cdef list ready
    cdef readonly Py_ssize_t blocked  # how many nodes still wait for a predecessor

    def __init__(self, present, successors, predecessors, bint multigraph):
        cdef list nodes = list(successors)
        cdef Py_ssize_t v
        self.present, self.successors, self.multigraph = present, successors, multigraph
        self.arena, self.node_index, self.ready = Arena(), NodeIndex(nodes), []
        self.in_degree = <Py_ssize_t*>self.arena.zeros(len(nodes), sizeof(Py_ssize_t))
        for v, node in enumerate(nodes):
            row = predecessors[node]
            if multigraph:
                for bundle in row.values():
                    self.in_degree[v] += len(bundle)
            else:
                self.in_degree[v] = len(row)
            if self.in_degree[v] == 0:
                self.ready.append(node)
        self.blocked = len(nodes) - len(self.ready)

    def __iter__(self):
        return self

    def __next__(self):
        cdef list generation = self.ready
        cdef node_t v
        if not generation:
            raise StopIteration
        self.ready = []
        for node in generation:
            if node not in self.present:
                raise RuntimeError(CHANGED)
            row = self.successors[node]
            for child in row:
                v = number_of(self.node_index, <PyObject*>child)
                if v < 0 or self.in_degree[v] == 0:
                    raise RuntimeError(CHANGED)
                self.in_degree[v] -= len(row[child]) if self.multigraph else 1
                if self.in_degree[v] == 0:
                    self.ready.append(child)
                    self.blocked -= 1
        return generation
