"""Label propagation: each node takes the label that weighs most among its neighbours.

Three schedules share one vote. A node whose label already won, and none of whose neighbours has
changed since, would keep it, so the rounds pass it over without reading its edges.

Raghavan, Albert and Kumara, 2007 (in random rounds); Cordasco and Gargano, 2010 (by colour);
Traag and Subelj, 2023 (from a queue).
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
    NO_NODE, Bond, CommunityWeights, new_tally, take_bonds, tally_row
)
from _nx_spatial.community.quotient_graph cimport QuotientGraph, Side

from numpy import arange, int32


@cython.final
cdef class Propagation:
    """Every node starts with its own label. Each method runs one schedule, and gives the labels."""

    cdef QuotientGraph network
    cdef Arena arena
    cdef object labels
    cdef node_t* label
    cdef node_t* order
    cdef uint8_t* settled
    cdef Bond* winners
    cdef CommunityWeights tally
    cdef int64_t steps

    def __init__(self, QuotientGraph network not None):
        self.network, self.arena = network, Arena()
        self.labels = arange(network.n, dtype=int32)
        self.label = <node_t*>data_of(self.labels)
        self.order = <node_t*>self.arena.empty(network.n, sizeof(node_t))
        self.settled = <uint8_t*>self.arena.zeros(network.n, 1)
        self.winners = <Bond*>self.arena.empty(network.n, sizeof(Bond))
        self.tally = new_tally(self.arena, network.n)

    cdef int _shuffle(self, RandomStream stream) except -1:
        cdef node_t v
        for v in range(self.network.n):
            self.order[v] = v
        poll_interrupt_with_gil(&self.steps, self.network.n)
        return shuffle(stream, self.order, self.network.n)

    cdef inline int _hear(self, const Side* side, node_t u) except -1:
        tally_row(&self.tally, side, u, self.label, NO_NODE)
        return poll_interrupt_with_gil(&self.steps, 1 + side.start[u + 1] - side.start[u])

    cdef node_t _vote(self) noexcept:
        """Put the heaviest of the labels heard in `winners`, and return how many they are."""
        cdef node_t heard = take_bonds(&self.tally, self.winners), count = 0, i
        cdef double most = -INFINITY
        for i in range(heard):
            most = max(most, self.winners[i].weight)
        for i in range(heard):
            self.winners[count] = self.winners[i]
            count += self.winners[count].weight == most
        return count

    cdef node_t _challengers(self, node_t u) except -1:
        """How many labels win at u; 0 if its own is among them."""
        if self.settled[u]:
            return 0
        self.settled[u] = True
        self._hear(&self.network.out, u)
        cdef node_t i, count = self._vote()
        for i in range(count):
            if self.winners[i].community == self.label[u]:
                return 0
        return count

    cdef void _relabel(self, node_t u, node_t label) noexcept:
        cdef Side listeners = self.network.into
        cdef arc_t a
        self.label[u] = label
        for a in range(listeners.start[u], listeners.start[u + 1]):
            self.settled[listeners.target[a]] = False

    def in_rounds(self, RandomStream stream not None):
        """Nodes hear their successors, in a new random order each round. Ties are drawn."""
        cdef bint changed = True
        cdef node_t i, count
        while changed:
            changed = False
            self._shuffle(stream)
            for i in range(self.network.n):
                count = self._challengers(self.order[i])
                if count:
                    self._relabel(self.order[i], self.winners[draw_below(stream, count)].community)
                    changed = True
        return self.labels

    def in_order(self, const node_t[::1] order):
        """Nodes take their turns in this order, and ties go to the highest label."""
        cdef bint changed = True
        cdef node_t i, j, count, highest
        while changed:
            changed = False
            for i in range(self.network.n):
                count, highest = self._challengers(order[i]), 0
                for j in range(count):
                    highest = max(highest, self.winners[j].community)
                if count:
                    self._relabel(order[i], highest)
                    changed = True
        return self.labels

    def from_queue(self, RandomStream stream not None, bint predecessors_first):
        """Nodes hear all their neighbours, and queue again when one takes another label."""
        cdef Side[2] sides = [self.network.into, self.network.out]
        cdef Py_ssize_t n = self.network.n, head = 0, waiting = n
        cdef int way, ways = 1 + self.network.directed
        cdef node_t u, v, count, label
        cdef arc_t a
        self._shuffle(stream)
        while waiting:
            u = self.order[head]
            head, waiting, self.settled[u] = head + 1 if head + 1 < n else 0, waiting - 1, True
            for way in range(ways):
                self._hear(&sides[way if predecessors_first else 1 - way], u)
            count = self._vote()
            label = self.winners[draw_below(stream, count)].community if count else self.label[u]
            if label == self.label[u]:
                continue
            self.label[u] = label
            for way in range(ways):
                for a in range(sides[way].start[u], sides[way].start[u + 1]):
                    v = sides[way].target[a]
                    if self.settled[v] and self.label[v] != label:
                        self.order[(head + waiting) % n], self.settled[v] = v, False
                        waiting += 1
        return self.labels


def colour_order(QuotientGraph network not None):
    """The nodes by colour, where each in turn from the highest degree took the lowest one free."""
    cdef node_t n = network.n, u, i, colour
    cdef Side side = network.out
    cdef Arena arena = Arena()
    cdef node_t* blocked_for = <node_t*>arena.zeros(<size_t>n + 2, sizeof(node_t))
    cdef arc_t a
    keys = arange(n, dtype=int32)
    cdef node_t* key = <node_t*>data_of(keys)
    for u in range(n):
        key[u] = -<node_t>network.out_degree.value[u]
    by_degree = keys.argsort(kind="stable")
    cdef const Py_ssize_t* turn = <Py_ssize_t*>data_of(by_degree)
    for u in range(n):
        key[u] = 0
    for i in range(n):
        u, colour = turn[i], 1
        for a in range(side.start[u], side.start[u + 1]):
            blocked_for[key[side.target[a]]] = u + 1
        while blocked_for[colour] == u + 1:
            colour += 1
        key[u] = colour
    return keys.argsort(kind="stable").astype(int32)
