"""Topological sorting by Kahn's algorithm (1962), a generation at a time, in O(n + m) time.

It reads the graph's own rows as it goes, so that it sees what the caller edits between generations.
With a heap the order is lexicographic, in O(m + n log n) time.
Longest paths take one pass over an order.
"""

from cpython.object cimport PyObject
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.bridge.node_index cimport NodeIndex, number_of

from heapq import heapify, heappop, heappush

CHANGED = "Graph changed during iteration"


cdef class Generations:
    """Iterates over lists of nodes, each of those whose predecessors are all in earlier lists."""

    cdef Arena arena
    cdef NodeIndex node_index
    cdef object present, successors
    cdef bint multigraph
    cdef bint counts_each_edge  # whether a parallel edge too many is an error at once
    cdef Py_ssize_t* in_degree
    cdef list ready
    cdef int64_t steps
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
        if not generation:
            raise StopIteration
        self.ready = []
        for node in generation:
            self._release(node)
        return generation

    cdef int _release(self, node) except -1:
        """Take away a node's arcs, and add the nodes that waited for no other to `ready`."""
        cdef node_t v
        if node not in self.present:
            raise RuntimeError(CHANGED)
        row = self.successors[node]
        for child in row:
            poll_interrupt(&self.steps, 4)
            v = number_of(self.node_index, <PyObject*>child)
            if v < 0 or self.in_degree[v] == 0:
                raise RuntimeError(CHANGED)
            self.in_degree[v] -= len(row[child]) if self.multigraph else 1
            if self.in_degree[v] == 0:
                self.ready.append(child)
                self.blocked -= 1
            elif self.in_degree[v] < 0 and self.counts_each_edge:
                raise RuntimeError(CHANGED)
        return 0

    def by_key(self, key):
        """Yield single nodes instead: of those that are ready, the first with the least key."""
        cdef dict rank = {node: i for i, node in enumerate(self.present)}
        cdef list heap = [(node if key is None else key(node), rank[node], node)
                          for node in self.ready]
        self.counts_each_edge = True
        heapify(heap)
        while heap:
            first = heappop(heap)[2]
            self.ready = []
            self._release(first)
            for node in self.ready:
                try:
                    heappush(heap, (node if key is None else key(node), rank[node], node))
                except TypeError as error:
                    raise TypeError(
                        f"{error}\nConsider using `key=` to give the nodes an order."
                    ) from error
            yield first


cdef inline object _weight_in(data, name, default):
    return (<dict>data).get(name, default) if type(data) is dict else data.get(name, default)


def longest_path(order, predecessors, name, default, bint multigraph):
    """The first longest path, given a topological order. Weights are added as Python's objects."""
    cdef dict best = {}  # for each node, the length of the longest path to it, and the node before
    cdef list path = []
    cdef int64_t steps = 0
    cdef bint found
    for node in order:
        found, longest, before = False, 0, node
        for tail, edge in predecessors[node].items():
            poll_interrupt(&steps, 8)
            length = (<tuple>best[tail])[0]
            if multigraph:
                length = length + max([_weight_in(data, name, default) for data in edge.values()])
            else:
                length = length + _weight_in(edge, name, default)
            if not found or length > longest:
                found, longest, before = True, length, tail
        best[node] = (longest, before) if longest >= 0 else (0, node)
    if not best:
        raise ValueError("topo_order is empty")
    found = False
    for node, entry in best.items():
        if not found or (<tuple>entry)[0] > longest:
            found, longest, before = True, (<tuple>entry)[0], node
    node = None
    while node != before:
        poll_interrupt(&steps, 8)
        path.append(before)
        node, before = before, (<tuple>best[before])[1]
    path.reverse()
    return path
