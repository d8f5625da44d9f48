"""Label propagation: each node takes the heaviest label among its neighbors.

There are three schedules, and a round of any takes O(n + m) time. A node whose label already won is
skipped, without reading its edges, until one of its neighbors changes.

Raghavan, Albert and Kumara, 2007 (asynchronous); Cordasco and Gargano, 2010 (semi-synchronous, by
color); Traag and Subelj, 2023 (fast, from a queue).
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.random_stream cimport (
    RandomStream, draw_below, poll_interrupt_with_gil, shuffle
)
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.community.community_weights cimport (
    NO_NODE, Candidate, CommunityWeights, new_accumulator, take_candidates, add_row
)
from _nx_spatial.community.quotient_graph cimport QuotientGraph
from _nx_spatial.graph.csr cimport CsrView

from numpy import arange, empty, int32

from _nx_spatial.groups.coloring import first_fit


@cython.final
cdef class LabelPropagation:
    """Every node starts with its own label. Each method runs one schedule, and gives the labels."""

    cdef QuotientGraph graph
    cdef Arena arena
    cdef object labels
    cdef node_t* label
    cdef node_t* order
    cdef uint8_t* settled
    cdef Candidate* winners
    cdef CommunityWeights weights
    cdef int64_t steps

    def __init__(self, QuotientGraph graph not None):
        self.graph, self.arena = graph, Arena()
        self.labels = arange(graph.n, dtype=int32)
        self.label = <node_t*>data_of(self.labels)
        self.order = <node_t*>self.arena.empty(graph.n, sizeof(node_t))
        self.settled = <uint8_t*>self.arena.zeros(graph.n, 1)
        self.winners = <Candidate*>self.arena.empty(graph.n, sizeof(Candidate))
        self.weights = new_accumulator(self.arena, graph.n)

    cdef int _shuffle(self, RandomStream stream) except -1:
        cdef node_t v
        for v in range(self.graph.n):
            self.order[v] = v
        poll_interrupt_with_gil(&self.steps, self.graph.n)
        return shuffle(stream, self.order, self.graph.n)

    cdef inline int _count_votes(self, const CsrView* g, node_t u) except -1:
        add_row(&self.weights, g, u, self.label, NO_NODE)
        return poll_interrupt_with_gil(&self.steps, 1 + g.start[u + 1] - g.start[u])

    cdef node_t _vote(self) noexcept:
        """Put the heaviest of the counted labels in `winners`, and return their number."""
        cdef node_t labels = take_candidates(&self.weights, self.winners), count = 0, i
        cdef double most = -INFINITY
        for i in range(labels):
            most = max(most, self.winners[i].weight)
        for i in range(labels):
            self.winners[count] = self.winners[i]
            count += self.winners[count].weight == most
        return count

    cdef node_t _challengers(self, node_t u) except -1:
        """How many labels win at u; 0 if its own is among them."""
        if self.settled[u]:
            return 0
        self.settled[u] = True
        self._count_votes(&self.graph.out, u)
        cdef node_t i, count = self._vote()
        for i in range(count):
            if self.winners[i].community == self.label[u]:
                return 0
        return count

    cdef void _relabel(self, node_t u, node_t label) noexcept:
        cdef CsrView predecessors = self.graph.into
        cdef arc_t a
        self.label[u] = label
        for a in range(predecessors.start[u], predecessors.start[u + 1]):
            self.settled[predecessors.target[a]] = False

    def asynchronous(self, RandomStream stream not None):
        """The asynchronous schedule: successors vote, in shuffled rounds. Ties are drawn."""
        cdef bint changed = True
        cdef node_t i, count
        while changed:
            changed = False
            self._shuffle(stream)
            for i in range(self.graph.n):
                count = self._challengers(self.order[i])
                if count:
                    self._relabel(self.order[i], self.winners[draw_below(stream, count)].community)
                    changed = True
        return self.labels

    def semi_synchronous(self, const node_t[::1] order):
        """The semi-synchronous schedule: nodes go in this order. Ties go to the highest label."""
        cdef bint changed = True
        cdef node_t i, j, count, highest
        while changed:
            changed = False
            for i in range(self.graph.n):
                count, highest = self._challengers(order[i]), 0
                for j in range(count):
                    highest = max(highest, self.winners[j].community)
                if count:
                    self._relabel(order[i], highest)
                    changed = True
        return self.labels

    def fast(self, RandomStream stream not None, bint predecessors_first):
        """The fast schedule: all neighbors vote, and a node queues again when one changes."""
        cdef CsrView[2] views = [self.graph.into, self.graph.out]
        cdef Py_ssize_t n = self.graph.n, head = 0, waiting = n
        cdef int direction, directions = 1 + self.graph.directed
        cdef node_t u, v, count, label
        cdef arc_t a
        self._shuffle(stream)
        while waiting:
            u = self.order[head]
            head, waiting, self.settled[u] = head + 1 if head + 1 < n else 0, waiting - 1, True
            for direction in range(directions):
                self._count_votes(&views[direction if predecessors_first else 1 - direction], u)
            count = self._vote()
            label = self.winners[draw_below(stream, count)].community if count else self.label[u]
            if label == self.label[u]:
                continue
            self.label[u] = label
            for direction in range(directions):
                for a in range(views[direction].start[u], views[direction].start[u + 1]):
                    v = views[direction].target[a]
                    if self.settled[v] and self.label[v] != label:
                        self.order[(head + waiting) % n], self.settled[v] = v, False
                        waiting += 1
        return self.labels


def color_order(QuotientGraph graph not None):
    """The nodes in the order of their colors, in a largest-first greedy coloring.

    `graph` must be undirected, and made from a `Csr`.
    """
    keys = empty(graph.n, int32)
    cdef node_t* key = <node_t*>data_of(keys)
    cdef node_t u
    for u in range(graph.n):
        key[u] = -<node_t>graph.out_degree.value[u]
    colors = first_fit(graph.borrowed[0], keys.argsort(kind="stable").astype(int32), False)
    return colors.argsort(kind="stable").astype(int32)
