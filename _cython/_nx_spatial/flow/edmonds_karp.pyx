"""Maximum flow along shortest augmenting paths (Edmonds and Karp, 1972), in O(n m^2) time at worst,
and the Gomory-Hu tree from n - 1 such flows (Gusfield, 1990).

A path is sought from both ends, a level of the smaller frontier at a time. The paths are
networkx's, and so is the rounding.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport KIND_INT, arc_t, node_t
from _nx_spatial.flow.residual cimport Arc, ResidualNetwork, add_flow, spare_kind


cdef enum:
    FORWARD = 1
    BACKWARD = 2

# One half of a search. The nodes from `level` up to `count` in its queue are the frontier.
cdef struct Side:
    node_t* queue
    node_t level, count
    arc_t* via  # the arc, in its parent's row, by which a node was reached
    arc_t* order  # the order in which to read each row, or NULL for the order of the arcs


@cython.final
cdef class Augmenter:
    """Adds flow to a network, path by path."""

    cdef ResidualNetwork network
    cdef Arena arena
    cdef Side forward, backward
    cdef char* reached
    cdef arc_t* path
    cdef int64_t steps
    cdef double work, value
    cdef int kind
    cdef readonly bint finished

    def __cinit__(self, ResidualNetwork network not None):
        self.network, self.arena = network, Arena()
        self.forward.queue = <node_t*>self.arena.empty(network.n, sizeof(node_t))
        self.backward.queue = <node_t*>self.arena.empty(network.n, sizeof(node_t))
        self.forward.via = <arc_t*>self.arena.empty(network.n, sizeof(arc_t))
        self.backward.via = <arc_t*>self.arena.empty(network.n, sizeof(arc_t))
        self.path = <arc_t*>self.arena.empty(network.n, sizeof(arc_t))
        self.reached = <char*>self.arena.zeros(network.n, 1)

    cdef inline node_t expand(self, Side* side, char mark) noexcept nogil:
        """Advance a frontier by one level. Returns the node where it meets the other, or -1."""
        cdef const arc_t* start = self.network.start
        cdef const Arc* arcs = self.network.arcs
        cdef char* reached = self.reached
        cdef node_t u, v, i, end = side.count
        cdef arc_t a, at
        for i in range(side.level, end):
            v = side.queue[i]
            self.work += start[v + 1] - start[v] + 1
            for at in range(start[v], start[v + 1]):
                a = at if side.order == NULL else side.order[at]
                u = arcs[a].head
                if reached[u] != mark and (
                    arcs[a].flow < arcs[a].capacity if mark == FORWARD
                    else -arcs[a].flow < arcs[a].reverse_capacity
                ):
                    side.via[u] = a
                    if reached[u]:
                        return u
                    reached[u], side.queue[side.count] = mark, u
                    side.count += 1
        side.level = end
        return -1

    cdef node_t find_path(self, node_t source, node_t sink) noexcept nogil:
        """Put the arcs of a shortest augmenting path in `path`, and count them; 0 if none."""
        cdef Side* ahead = &self.forward
        cdef Side* behind = &self.backward
        cdef const Arc* arcs = self.network.arcs
        cdef node_t v, i, middle = -1, length = 0
        ahead.queue[0], ahead.level, ahead.count = source, 0, 1
        behind.queue[0], behind.level, behind.count = sink, 0, 1
        self.reached[source], self.reached[sink] = FORWARD, BACKWARD
        while middle < 0 and ahead.level < ahead.count and behind.level < behind.count:
            if ahead.count - ahead.level <= behind.count - behind.level:
                middle = self.expand(ahead, FORWARD)
            else:
                middle = self.expand(behind, BACKWARD)
        for i in range(ahead.count):
            self.reached[ahead.queue[i]] = 0
        for i in range(behind.count):
            self.reached[behind.queue[i]] = 0
        if middle < 0:
            return 0
        v = middle
        while v != source:
            self.path[length] = ahead.via[v]
            v = arcs[arcs[ahead.via[v]].reverse].head
            length += 1
        for i in range(length // 2):
            self.path[i], self.path[length - 1 - i] = self.path[length - 1 - i], self.path[i]
        v = middle
        while v != sink:
            self.path[length] = arcs[behind.via[v]].reverse
            v = arcs[self.path[length]].head
            length += 1
        return length

    cdef bint augment(
        self, node_t source, node_t sink, double cutoff, double budget
    ) except -1 nogil:
        """Set `value` to the flow that is sent. Returns False at a path of infinite capacity."""
        cdef const Arc* arc
        cdef node_t i, length
        cdef double amount, before
        cdef int kind
        self.value, self.kind, self.work, self.finished = 0, KIND_INT, 0, False
        while self.value < cutoff and self.work < budget:
            before = self.work
            length = self.find_path(source, sink)
            poll_interrupt(&self.steps, <int64_t>(self.work - before))
            if not length:
                self.finished = True
                break
            amount, kind = self.network.infinity, self.network.kind
            for i in range(length):
                arc = &self.network.arcs[self.path[i]]
                if arc.capacity - arc.flow < amount:
                    amount, kind = arc.capacity - arc.flow, spare_kind(self.network, self.path[i])
            if 2 * amount > self.network.infinity:
                return False
            for i in range(length):
                add_flow(self.network, self.path[i], amount, kind)
            self.value += amount
            self.kind |= kind
        return True

    def send(self, node_t source, node_t sink, double cutoff, double budget):
        """The value of the flow, or None if it is unbounded.

        It stops short of being `finished` once the value reaches `cutoff`, or the searches have
        read `budget` arcs.
        """
        cdef bint bounded
        with nogil:
            bounded = self.augment(source, sink, cutoff, budget)
        return self.network.number(self.value, self.kind) if bounded else None

    cdef void move_full_arcs_last(self) noexcept nogil:
        """Order the rows as if each full arc were removed, and then added again by its tail."""
        cdef const arc_t* start = self.network.start
        cdef const Arc* arcs = self.network.arcs
        cdef arc_t* leaving = self.forward.order
        cdef arc_t* entering = self.backward.order
        cdef arc_t* end = self.forward.via  # Both are free between searches.
        cdef arc_t* full = self.backward.via
        cdef arc_t a, at, kept, count
        cdef node_t v
        for v in range(self.network.n):
            end[v] = start[v]
            for at in range(start[v], start[v + 1]):
                a = entering[at]
                if -arcs[a].flow != arcs[a].reverse_capacity:
                    entering[end[v]] = a
                    end[v] += 1
        for v in range(self.network.n):
            kept, count = start[v], 0
            for at in range(start[v], start[v + 1]):
                a = leaving[at]
                if arcs[a].flow != arcs[a].capacity:
                    leaving[kept] = a
                    kept += 1
                else:
                    full[count], entering[end[arcs[a].head]] = a, arcs[a].reverse
                    count += 1
                    end[arcs[a].head] += 1
            memcpy(leaving + kept, full, count * sizeof(arc_t))

    def cut_tree(self, bint removes_full_arcs):
        """The parent of each node but 0 in the Gomory-Hu tree, and the value of the cut there.

        Returns None if a flow is unbounded. `removes_full_arcs` follows a networkx that finds a
        cut by taking the full arcs out of the network, and putting them back.
        """
        cdef ResidualNetwork network = self.network
        cdef node_t v, source, sink, n = network.n
        cdef node_t* parent = <node_t*>self.arena.zeros(n, sizeof(node_t))
        cdef const node_t* to_sink = network.distance
        cdef list values = [0] * n
        cdef arc_t a
        if removes_full_arcs:
            self.forward.order = <arc_t*>self.arena.empty(network.size, sizeof(arc_t))
            self.backward.order = <arc_t*>self.arena.empty(network.size, sizeof(arc_t))
            for a in range(network.size):
                self.forward.order[a] = self.backward.order[a] = a
        for source in range(1, n):
            sink = parent[source]
            if not self.augment(source, sink, INFINITY, INFINITY):
                return None
            values[source] = network.number(self.value, self.kind)
            network.search_back(sink, removes_full_arcs, NULL)
            for v in range(1, n):
                if to_sink[v] < 0 and parent[v] == sink and v != source:
                    parent[v] = source
            if sink and to_sink[parent[sink]] < 0:
                parent[source], parent[sink] = parent[sink], source
                values[source], values[sink] = values[sink], values[source]
            if removes_full_arcs:
                self.move_full_arcs_last()
            network.clear()
            poll_interrupt(&self.steps, <int64_t>network.size + n)
        return [parent[v] for v in range(1, n)], values[1:]
