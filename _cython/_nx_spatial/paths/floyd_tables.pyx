"""The Floyd-Warshall algorithm (Floyd, 1962) on tables of dicts, with predecessors: O(n^3) time.

Unlike `floyd_warshall.pyx`, it follows each improvement, and so knows the Python type of every
distance and the order in which a row gains its predecessors.
"""

cimport cython
from libc.math cimport INFINITY, fabs
from libc.stdint cimport int32_t, int64_t, uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport KIND_FLOAT, KIND_NUMPY, node_t
from _nx_spatial.bridge.node_index cimport NodeIndex
from _nx_spatial.bridge.weights cimport WeightReader, boxed

from _nx_spatial.base.errors import Declined


cdef enum:
    KIND = KIND_FLOAT | KIND_NUMPY
    GIVEN = 4  # The table has an entry for this pair.


@cython.final
cdef class FloydTables:
    """Completes `distances`, which starts as ``{node: {node or neighbor: length}}``.

    `matrix` is a square array of infinities, and receives those lengths. If they are `uniform` in
    kind, the caller may find the distances in it by other means than `run`.
    """

    cdef Arena arena
    cdef NodeIndex node_index
    cdef object matrix
    cdef dict distances
    cdef double* lengths
    cdef uint8_t* kinds
    cdef Py_ssize_t n
    cdef int kind
    cdef readonly bint uniform
    cdef int64_t steps
    # For each pair, the index in `tails` of the node before the last, from 1; and for each row, the
    # columns in the order in which they gained one.
    cdef int32_t* before
    cdef node_t* gained
    cdef node_t* gained_count
    cdef list tails

    def __cinit__(
        self, NodeIndex node_index not None, dict distances, matrix, WeightReader reader not None
    ):
        cdef Py_ssize_t n = len(node_index.nodes), u, v
        cdef int kind
        self.node_index, self.distances, self.matrix, self.n = node_index, distances, matrix, n
        self.arena, self.lengths = Arena(), <double*>data_of(matrix)
        self.kinds, self.kind, self.uniform = <uint8_t*>self.arena.zeros(n * n, 1), -1, True
        for u, node in enumerate(node_index.nodes):
            for neighbor, length in distances[node].items():
                poll_interrupt(&self.steps, 16)
                v = node_index.number(neighbor)
                kind = reader.read_number(length, &self.lengths[u * n + v])
                self.kinds[u * n + v] = kind | GIVEN
                if u != v:
                    self.uniform &= self.kind < 0 or self.kind == kind
                    self.kind = kind

    def run(self, dict predecessors, bint stop_if_negative):
        """Find the distances, and complete the table of `predecessors`, if there is one.

        Returns False if it stops at a negative cycle.
        """
        cdef Py_ssize_t n = self.n, u, v, pivot
        self.kind, self.tails = -1, [None]
        if predecessors is not None:
            self.before = <int32_t*>self.arena.zeros(n * n, sizeof(int32_t))
            self.gained = <node_t*>self.arena.empty(n * n, sizeof(node_t))
            self.gained_count = <node_t*>self.arena.zeros(n, sizeof(node_t))
            for node, row in predecessors.items():
                u = self.node_index.number(node)
                for neighbor, tail in row.items():
                    v = self.node_index.number(neighbor)
                    self.before[u * n + v] = len(self.tails)
                    self.tails.append(tail)
        cdef bint negative = False
        with nogil:
            for pivot in range(n):
                for u in range(n):
                    if self.lengths[u * n + pivot] < INFINITY:
                        self._improve(u, pivot)
                        negative |= self.lengths[u * n + u] < 0
                        poll_interrupt(&self.steps, n)
                if negative and stop_if_negative:
                    break
        if negative and stop_if_negative:
            return False
        cdef list nodes = self.node_index.nodes
        if predecessors is not None:
            for u in range(n):
                row = predecessors.get(nodes[u])
                if row is not None:
                    for v in self.gained[u * n:u * n + self.gained_count[u]]:
                        row[nodes[v]] = None
                    for v in range(n):
                        if self.before[u * n + v]:
                            row[nodes[v]] = self.tails[self.before[u * n + v]]
                poll_interrupt(&self.steps, 8 * n)
        return True

    cdef void _improve(self, Py_ssize_t u, Py_ssize_t pivot) noexcept nogil:
        """Let the paths from u pass through the pivot."""
        cdef Py_ssize_t n = self.n, here = u * n, there = pivot * n, v
        cdef double* row = self.lengths + here
        cdef const double* onward = self.lengths + there
        cdef uint8_t* kinds = self.kinds
        cdef double via = row[pivot]
        for v in range(n):
            if via + onward[v] < row[v]:
                row[v] = via + onward[v]
                via = row[pivot]  # A negative cycle can shorten it.
                kinds[here + v] = (kinds[here + pivot] | kinds[there + v]) & KIND
                if self.before != NULL and self.before[there + v]:
                    if not self.before[here + v]:
                        self.gained[here + self.gained_count[u]] = v
                        self.gained_count[u] += 1
                    self.before[here + v] = self.before[there + v]

    def write(self):
        """Enter the distances in the table. An entry that was not improved keeps its object."""
        cdef list nodes = self.node_index.nodes
        cdef Py_ssize_t n = self.n, u, v
        cdef double length
        cdef int kind
        for u in range(n):
            row = self.distances[nodes[u]]
            for v in range(n):
                length, kind = self.lengths[u * n + v], self.kinds[u * n + v]
                if kind & GIVEN and length == <double>row[nodes[v]]:
                    continue
                if length == INFINITY:
                    kind = KIND_FLOAT
                elif self.kind >= 0:
                    kind = self.kind
                if not kind & KIND_FLOAT and fabs(length) >= 2.0 ** 53:
                    raise Declined("a sum of integer weights is too large for a double")
                row[nodes[v]] = boxed(length, kind & KIND)
            poll_interrupt(&self.steps, 8 * n)
