"""Maximum flow by FIFO push-relabel (Goldberg and Tarjan, 1988), in O(n^3) time at worst.

After each O(n + m) of relabeling, a search back from the sink makes the labels exact (global
relabeling: Cherkassky and Goldberg, 1997). Excess that cannot reach the sink is left where it is,
since a maximum preflow already gives the value.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t


@cython.final
cdef class ResidualNetwork:
    """An arc and its reverse for each edge. Capacities are positive, and may be infinite."""

    cdef Arena arena
    cdef node_t n
    cdef arc_t* start
    cdef arc_t* current
    cdef arc_t* reverse
    cdef node_t* target
    cdef node_t* label  # at most the distance to the sink, or n if there is no path
    cdef node_t* queue
    cdef double* residual

    def __init__(
        self, node_t n, const node_t[::1] tails, const node_t[::1] heads,
        const double[::1] capacities, bint directed,
    ):
        cdef Py_ssize_t e, m = tails.shape[0]
        cdef arc_t forward, back
        cdef node_t v
        self.n, self.arena = n, Arena()
        self.start = <arc_t*>self.arena.zeros(n + 1, sizeof(arc_t))
        self.current = <arc_t*>self.arena.empty(n, sizeof(arc_t))
        self.reverse = <arc_t*>self.arena.empty(2 * m, sizeof(arc_t))
        self.target = <node_t*>self.arena.empty(2 * m, sizeof(node_t))
        self.label = <node_t*>self.arena.empty(n, sizeof(node_t))
        self.queue = <node_t*>self.arena.empty(n, sizeof(node_t))
        self.residual = <double*>self.arena.empty(2 * m, sizeof(double))
        for e in range(m):
            self.start[tails[e]] += 1
            self.start[heads[e]] += 1
        for v in range(n):
            self.start[v + 1] += self.start[v]
        for e in range(m):
            self.start[tails[e]] -= 1
            forward = self.start[tails[e]]
            self.start[heads[e]] -= 1
            back = self.start[heads[e]]
            self.target[forward], self.target[back] = heads[e], tails[e]
            self.reverse[forward], self.reverse[back] = back, forward
            self.residual[forward] = capacities[e]
            self.residual[back] = 0 if directed else capacities[e]

    cdef void relabel_all(self, node_t sink, bint infinite_only) noexcept nogil:
        """Label each node with its distance to the sink along residual arcs."""
        cdef node_t u, v, head = 0, tail = 1
        cdef arc_t a
        cdef double left
        for v in range(self.n):
            self.label[v], self.current[v] = self.n, self.start[v]
        self.label[sink], self.queue[0] = 0, sink
        while head < tail:
            v = self.queue[head]
            head += 1
            for a in range(self.start[v], self.start[v + 1]):
                u = self.target[a]
                if self.label[u] == self.n:
                    left = self.residual[self.reverse[a]]
                    if left == INFINITY if infinite_only else left > 0:
                        self.label[u], self.queue[tail] = self.label[v] + 1, u
                        tail += 1

    def is_unbounded(self, node_t source, node_t sink):
        """Whether a path of infinite capacity leads from the source to the sink."""
        self.relabel_all(sink, True)
        return self.label[source] < self.n

    def send(self, node_t source, node_t sink, double supply):
        """Send as much of a finite supply to the sink as fits, and return how much that is."""
        cdef node_t n = self.n, u, v, lowest, head = 0, count = 1
        cdef double* excess = <double*>self.arena.zeros(n, sizeof(double))
        cdef node_t* active = <node_t*>self.arena.empty(n, sizeof(node_t))  # a ring
        cdef node_t* label = self.label
        cdef double* residual = self.residual
        cdef int64_t steps = 0, work = 0, period = n + <int64_t>self.start[n] // 2
        cdef arc_t a, first, last
        cdef double amount
        excess[source], active[0] = supply, source
        with nogil:
            self.relabel_all(sink, False)
            while count:
                v = active[head]
                head, count = (head + 1) % n, count - 1
                first, last = self.start[v], self.start[v + 1]
                while excess[v] > 0 and label[v] < n:
                    poll_interrupt(&steps, last - first + 1)
                    for a in range(self.current[v], last):
                        u = self.target[a]
                        if residual[a] > 0 and label[u] < label[v]:
                            if excess[u] == 0 and u != sink:
                                active[(head + count) % n] = u
                                count += 1
                            amount = min(excess[v], residual[a])
                            residual[a] -= amount
                            residual[self.reverse[a]] += amount
                            excess[u] += amount
                            excess[v] -= amount
                            if excess[v] == 0:
                                self.current[v] = a
                                break
                    else:
                        lowest = n - 1
                        for a in range(first, last):
                            if residual[a] > 0:
                                lowest = min(lowest, label[self.target[a]])
                        label[v], self.current[v] = lowest + 1, first
                        work += last - first + 1
                        if work > period:
                            work = 0
                            self.relabel_all(sink, False)
        return excess[sink]
