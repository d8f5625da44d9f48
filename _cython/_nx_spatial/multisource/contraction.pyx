"""Shrinks a weighted graph to a core, by eliminating nodes of least degree.

An eliminated node's remaining neighbours are joined by shortcuts, so their distances are kept, and
it remembers its arcs to and from them. Distances from a source then take one pass up those arcs,
a search in the core, and one pass down, with no heap outside the core (PHAST: Delling et al.).
Street networks and trees vanish almost entirely. Where shortcuts multiply, elimination stops at the
point where a sweep is estimated to be cheapest.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.heap cimport Entry, Heap, heap_pop, heap_push
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport MAX_INDEX, arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, int32, zeros

# What a sweep spends on a node and an arc of the core, in units of one arc passed downwards.
cdef double CORE_NODE = 60, CORE_ARC = 3


cdef struct Link:
    double out, into  # the lengths to and from the neighbour; infinite where there is no way
    node_t node

cdef struct Star:
    Link* links
    node_t size, capacity  # `links` may still list neighbours that are gone
    node_t degree      # how many neighbours remain, at most
    node_t rank        # -1 until eliminated


@cython.final
cdef class Eliminator:
    cdef Arena arena
    cdef Star* stars
    cdef node_t* place  # of a node in the star being updated, plus one
    cdef node_t* order
    cdef Link* spare
    cdef int64_t spare_count, steps
    cdef node_t n, count

    def __init__(self, Csr out, Csr into):
        cdef CsrView g = out.rows, t = into.rows
        cdef node_t v
        cdef arc_t a
        cdef Star* star
        self.arena, self.n = Arena(), g.n
        self.stars = <Star*>self.arena.zeros(g.n, sizeof(Star))
        self.place = <node_t*>self.arena.zeros(g.n, sizeof(node_t))
        self.order = <node_t*>self.arena.empty(g.n, sizeof(node_t))
        with nogil:
            for v in range(g.n):
                star = &self.stars[v]
                star.rank = -1
                self._reserve(star, g.start[v + 1] - g.start[v] + t.start[v + 1] - t.start[v])
                for a in range(g.start[v], g.start[v + 1]):
                    if g.target[a] != v:
                        self._offer(star, g.target[a], g.weight[a], INFINITY)
                for a in range(t.start[v], t.start[v + 1]):
                    if t.target[a] != v:
                        self._offer(star, t.target[a], INFINITY, t.weight[a])
                self._close(star)

    cdef int _reserve(self, Star* star, int64_t capacity) except -1 nogil:
        """Move a star to where it has room. Many stars share one block."""
        cdef node_t i
        capacity = min(capacity, self.n)
        if capacity > self.spare_count:
            self.spare_count = max(capacity, 4 * <int64_t>self.n)
            self.spare = <Link*>self.arena.empty(self.spare_count, sizeof(Link))
        for i in range(star.size):
            self.spare[i] = star.links[i]
        star.links, star.capacity = self.spare, capacity
        self.spare += capacity
        self.spare_count -= capacity
        return 0

    cdef inline void _open(self, Star* star) noexcept nogil:
        """Drop the neighbours that are gone, and note where the others are."""
        cdef node_t i, size = 0
        for i in range(star.size):
            if self.stars[star.links[i].node].rank < 0:
                star.links[size] = star.links[i]
                size += 1
                self.place[star.links[i].node] = size
        star.size = size

    cdef inline void _offer(self, Star* star, node_t node, double out, double into) noexcept nogil:
        cdef Link* link
        if self.place[node]:
            link = &star.links[self.place[node] - 1]
            link.out, link.into = min(link.out, out), min(link.into, into)
        elif out < INFINITY or into < INFINITY:
            link = &star.links[star.size]
            link.node, link.out, link.into = node, out, into
            star.size += 1
            self.place[node] = star.size

    cdef inline void _close(self, Star* star) noexcept nogil:
        cdef node_t i
        for i in range(star.size):
            self.place[star.links[i].node] = 0
        star.degree = star.size

    cdef int64_t _eliminate(self, node_t v) except -1 nogil:
        """Join v's neighbours to each other, and return the work that it took."""
        cdef Star* star = &self.stars[v]
        cdef Star* other
        cdef Link* links = star.links
        cdef int64_t work = 1
        cdef node_t i, j
        self._open(star)
        self._close(star)
        star.rank = self.count
        self.order[self.count] = v
        self.count += 1
        if star.size == 1:  # Nothing to join: a hub is not read for each of its leaves.
            self.stars[links[0].node].degree -= 1
            return work
        for i in range(star.size):
            other = &self.stars[links[i].node]
            work += other.size + star.size
            self._open(other)
            if other.capacity < min(other.size + star.size, self.n):
                self._reserve(other, 2 * (<int64_t>other.size + star.size))
            for j in range(star.size):
                if j != i:
                    self._offer(
                        other, links[j].node,
                        links[i].into + links[j].out, links[j].into + links[i].out,
                    )
            self._close(other)
        return work

    def run(self, node_t limit, double budget):
        """Eliminate up to `limit` nodes, within a budget of work. Returns the best count."""
        cdef Heap heap
        cdef Entry entry
        cdef Star* star
        cdef node_t v, i, best_count = 0
        cdef int64_t work
        cdef double core_arcs = 0, down_arcs = 0, cost, best
        # A node waits under the least degree that it has had since it was last looked at.
        cdef node_t* waits_at = <node_t*>self.arena.empty(self.n, sizeof(node_t))
        cdef Py_ssize_t capacity = 2 * <Py_ssize_t>self.n
        heap.entries, heap.size = <Entry*>self.arena.empty(capacity, sizeof(Entry)), 0
        with nogil:
            for v in range(self.n):
                waits_at[v] = self.stars[v].degree
                core_arcs += waits_at[v]
                heap_push(&heap, waits_at[v], v, v)
            cost = best = CORE_NODE * self.n + CORE_ARC * core_arcs
            while self.count < limit and cost < 1.3 * best + 1000 and budget > 0:
                entry = heap_pop(&heap)
                v = entry.node
                star = &self.stars[v]
                if star.rank >= 0 or entry.key != waits_at[v]:
                    continue
                if star.degree > waits_at[v]:
                    waits_at[v] = star.degree
                    heap_push(&heap, star.degree, v, v)
                    continue
                if core_arcs + down_arcs + <double>star.degree * star.degree >= MAX_INDEX:
                    break
                for i in range(star.size):
                    if self.stars[star.links[i].node].rank < 0:
                        core_arcs -= self.stars[star.links[i].node].degree + 1
                work = self._eliminate(v)
                budget -= work
                poll_interrupt(&self.steps, work)
                if heap.size + star.size > capacity:
                    capacity *= 2
                    heap.entries = <Entry*>self.arena.grown(
                        heap.entries, heap.size, capacity, sizeof(Entry)
                    )
                for i in range(star.size):
                    v = star.links[i].node
                    core_arcs += self.stars[v].degree
                    if self.stars[v].degree < waits_at[v]:
                        waits_at[v] = self.stars[v].degree
                        heap_push(&heap, waits_at[v], v, v)
                down_arcs += star.size
                cost = CORE_NODE * (self.n - self.count) + CORE_ARC * core_arcs + down_arcs
                if cost < best:
                    best, best_count = cost, self.count
        return best_count

    def hierarchy(self):
        """Each node's new number, and the arcs of the core, upwards and downwards.

        The core comes first, then the other nodes, last eliminated first. So a node's remembered
        arcs all join it to lower numbers; rows of `down` list the nodes that its arcs come from.
        """
        numbers = empty(self.n, int32)
        cdef node_t* number = <node_t*>data_of(numbers)
        cdef node_t* nodes = <node_t*>self.arena.empty(self.n, sizeof(node_t))
        cdef node_t v, core = 0
        for v in range(self.n):
            if self.stars[v].rank < 0:
                self._open(&self.stars[v])
                self._close(&self.stars[v])
                number[v] = core
                core += 1
            else:
                number[v] = self.n - 1 - self.stars[v].rank
            nodes[number[v]] = v
        return (
            numbers,
            self._arcs(nodes, number, 0, core, True),
            self._arcs(nodes, number, core, self.n, True),
            self._arcs(nodes, number, core, self.n, False),
        )

    cdef Csr _arcs(
        self, const node_t* nodes, const node_t* number, node_t first, node_t last, bint out
    ):
        """Rows for the numbers below `last`, of which those below `first` are empty."""
        cdef Py_ssize_t size = 0
        cdef node_t v, i
        cdef Link link
        for v in range(first, last):
            size += self.stars[nodes[v]].size
        starts, targets, weights = zeros(last + 1, int32), empty(size, int32), empty(size)
        cdef arc_t* start = <arc_t*>data_of(starts)
        cdef node_t* target = <node_t*>data_of(targets)
        cdef double* weight = <double*>data_of(weights)
        size = 0
        for v in range(first, last):
            for i in range(self.stars[nodes[v]].size):
                link = self.stars[nodes[v]].links[i]
                target[size], weight[size] = number[link.node], link.out if out else link.into
                size += weight[size] < INFINITY
            start[v + 1] = size
        return Csr(starts, targets[:size], weights[:size])


def eliminate(Csr out, Csr into, double budget):
    """See `Eliminator.hierarchy`. `into` is the transpose of `out`."""
    cdef Eliminator eliminator = Eliminator(out, into)
    cdef node_t best = eliminator.run(out.n, budget)
    if best < eliminator.count:
        eliminator = Eliminator(out, into)
        eliminator.run(best, budget)
    return eliminator.hierarchy()
