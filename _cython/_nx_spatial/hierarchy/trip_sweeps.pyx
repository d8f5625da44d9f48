"""Traffic assignment on a contraction hierarchy, by RPHAST (Delling, Goldberg and Werneck, 2011).

A shortest route climbs from its origin and then descends, in just one way. So state v is node v on
the way up, and state n + v is the same on the way down. Brandes's accumulation (2001) runs on the
tight steps that lead to a destination. An origin takes time linear in the upward arcs of its own
ancestors and of those of the selected destinations. Nodes go by rank.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty


cdef struct Side:
    double* length
    double* paths
    double* flow  # what each path of an arc carries

cdef struct Step:
    node_t tail
    node_t head
    double paths
    double* flow


cdef Side side_of(lengths, paths, flows) except *:
    return Side(<double*>data_of(lengths), <double*>data_of(paths), <double*>data_of(flows))


cdef inline void reverse(node_t* nodes, node_t count) noexcept:
    cdef node_t i
    for i in range(count // 2):
        nodes[i], nodes[count - 1 - i] = nodes[count - 1 - i], nodes[i]


cdef inline double least_offer(
    CsrView g, node_t v, const double* distance, const double* length
) noexcept:
    """The shortest way to v from above. Four minima are kept, so that none waits for another."""
    cdef double first = INFINITY, second = INFINITY, third = INFINITY, fourth = INFINITY
    cdef Py_ssize_t a = g.start[v], end = g.start[v + 1]
    while a + 4 <= end:
        first = min(first, distance[g.target[a]] + length[a])
        second = min(second, distance[g.target[a + 1]] + length[a + 1])
        third = min(third, distance[g.target[a + 2]] + length[a + 2])
        fourth = min(fourth, distance[g.target[a + 3]] + length[a + 3])
        a += 4
    while a < end:
        first = min(first, distance[g.target[a]] + length[a])
        a += 1
    return min(first, second, third, fourth)


@cython.final
cdef class TripSweeper:
    """It adds to `flows`. Like `lengths` and `paths`, that is the upward and the downward array.

    Lengths within the factor `tie` are equal. Those that are not, but differ by at most `margin`,
    are a near tie. An arc with a near tie inside it has NaN paths.
    """

    cdef Csr upward
    cdef Arena arena
    cdef object arrays
    cdef Side up, down
    cdef double tie, margin
    cdef node_t* swept  # the destinations and their ancestors, each before its parent
    cdef node_t* climbed  # the origin and its ancestors, ascending
    cdef node_t swept_count, climbed_count
    cdef double* distance
    cdef double* sigma
    cdef double* delta
    cdef uint8_t* is_used
    cdef Step* steps
    cdef Py_ssize_t step_count
    cdef bint has_near_tie

    def __init__(
        self, Csr upward, lengths, paths, flows, const node_t[::1] destinations, double tie,
        double margin,
    ):
        cdef Py_ssize_t n = upward.n
        cdef node_t v
        self.upward, self.arena, self.arrays = upward, Arena(), (lengths, paths, flows)
        self.tie, self.margin = tie, margin
        self.up = side_of(lengths[0], paths[0], flows[0])
        last = len(lengths) - 1
        self.down = side_of(lengths[last], paths[last], flows[last])
        self.swept = <node_t*>self.arena.empty(n, sizeof(node_t))
        self.climbed = <node_t*>self.arena.empty(n, sizeof(node_t))
        self.distance = <double*>self.arena.empty(2 * n, sizeof(double))
        self.sigma = <double*>self.arena.empty(2 * n, sizeof(double))
        self.delta = <double*>self.arena.empty(2 * n, sizeof(double))
        self.is_used = <uint8_t*>self.arena.zeros(2 * n, 1)
        self.steps = <Step*>self.arena.empty(2 * <Py_ssize_t>upward.arcs + n, sizeof(Step))
        for v in range(destinations.shape[0]):
            self.is_used[destinations[v]] = True
        for v in range(n):
            self.distance[v] = INFINITY
            if self.is_used[v]:
                self.is_used[v] = False
                self.swept[self.swept_count] = v
                self.swept_count += 1
                if self._parent(v) >= 0:
                    self.is_used[self._parent(v)] = True

    def select(self, const node_t[::1] destinations):
        """Sweep only towards these from now on. It takes time linear in their ancestors."""
        cdef node_t v, first, count = 0
        cdef Py_ssize_t i
        # Each chain ends below one that is listed already, so the list is built backwards.
        for i in range(destinations.shape[0]):
            v, first = destinations[i], count
            while v >= 0 and not self.is_used[v]:
                self.is_used[v], self.swept[count] = True, v
                count += 1
                v = self._parent(v)
            reverse(self.swept + first, count - first)
        reverse(self.swept, count)
        self.swept_count = count
        for v in self.swept[:count]:
            self.is_used[v] = False

    def search(self, node_t origin, const node_t[::1] nodes):
        """The distances from an origin to some of the destinations."""
        cdef CsrView g = self.upward.rows
        cdef double* rising = self.distance
        cdef double* falling = self.distance + g.n
        cdef Py_ssize_t i
        cdef node_t v
        cdef arc_t a
        for v in self.climbed[:self.climbed_count]:
            rising[v] = INFINITY
        self.climbed_count, rising[origin], v = 0, 0, origin
        while v >= 0:
            self.climbed[self.climbed_count] = v
            self.climbed_count += 1
            for a in range(g.start[v], g.start[v + 1]):
                rising[g.target[a]] = min(rising[g.target[a]], rising[v] + self.up.length[a])
            v = self._parent(v)
        for i in range(self.swept_count - 1, -1, -1):
            v = self.swept[i]
            falling[v] = min(rising[v], least_offer(g, v, falling, self.down.length))
        result = empty(nodes.shape[0])
        cdef double* length = <double*>data_of(result)
        for i in range(nodes.shape[0]):
            length[i] = falling[nodes[i]]
        return result

    def load(self, const node_t[::1] nodes, const double[::1] amounts):
        """Load the last origin's trips, which must have routes, and return True.

        If one meets a near tie, or has too many routes to count, it loads none and returns False.
        """
        cdef node_t n = self.upward.n
        cdef Py_ssize_t i
        cdef Step step
        for i in range(nodes.shape[0]):
            self._use(n + nodes[i])
        self._list_steps()
        if self.has_near_tie:
            return False
        self.sigma[self.climbed[0]] = 1
        for i in range(self.step_count - 1, -1, -1):
            step = self.steps[i]
            self.sigma[step.head] += self.sigma[step.tail] * step.paths
        for i in range(nodes.shape[0]):
            if not 0 < self.sigma[n + nodes[i]] < INFINITY:
                return False
            self.delta[n + nodes[i]] += amounts[i] / self.sigma[n + nodes[i]]
        for step in self.steps[:self.step_count]:
            self.delta[step.tail] += self.delta[step.head] * step.paths
            if step.flow:
                step.flow[0] += self.sigma[step.tail] * self.delta[step.head]
        return True

    cdef inline node_t _parent(self, node_t v) noexcept:
        cdef CsrView g = self.upward.rows
        return g.target[g.start[v]] if g.start[v] < g.start[v + 1] else -1

    cdef inline void _use(self, node_t state) noexcept:
        if not self.is_used[state]:
            self.is_used[state], self.sigma[state], self.delta[state] = True, 0, 0

    cdef inline void _try_step(
        self, node_t tail, node_t head, double length, double paths, double* flow
    ) noexcept:
        cdef double offer = self.distance[tail] + length
        if offer <= self.distance[head] + self.margin:
            self.has_near_tie |= offer > self.distance[head] * self.tie
            self.steps[self.step_count] = Step(tail, head, paths, flow)
            self.step_count += 1
            self._use(tail)

    cdef void _list_steps(self) noexcept:
        """List the tight steps that lead to a used state, the last ones of a route first."""
        cdef CsrView g = self.upward.rows
        cdef Side up = self.up, down = self.down
        cdef node_t i, v, n = g.n
        cdef arc_t a
        self.step_count, self.has_near_tie = 0, False
        for v in self.swept[:self.swept_count]:
            if self.is_used[n + v]:
                self.is_used[n + v] = False
                self._try_step(v, n + v, 0, 1, NULL)
                for a in range(g.start[v], g.start[v + 1]):
                    self._try_step(
                        n + g.target[a], n + v, down.length[a], down.paths[a], &down.flow[a]
                    )
        for i in range(self.climbed_count - 1, -1, -1):
            v = self.climbed[i]
            for a in range(g.start[v], g.start[v + 1]):
                if self.is_used[g.target[a]]:
                    self._try_step(v, g.target[a], up.length[a], up.paths[a], &up.flow[a])
        for v in self.climbed[:self.climbed_count]:
            self.is_used[v] = False
