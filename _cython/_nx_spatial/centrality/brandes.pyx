"""Brandes's algorithm, from one source at a time, to the last bit as networkx computes it.

Brandes, "A faster algorithm for betweenness centrality" (2001). A search counts the shortest paths
to each node (sigma) and lists its predecessors. A pass from the farthest node inward then
accumulates the dependencies (delta). A source takes O(m) time in the arcs that it reaches, or
O(m log m) with weights.

The searches differ from the plain ones in graph/ by keeping every predecessor. Nodes are settled
and sums are made in networkx's order, which decides the result where weights are zero, negative or
lost in rounding, and decides ties between scores. brandes_simd.pyx is faster for all else.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.heap cimport Entry, Heap, heap_pop, heap_push
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, int32, zeros

cdef enum:
    UNSEEN = 0
    SEEN = 1
    SETTLED = 2

cdef struct BrandesNode:
    double distance
    double sigma     # the number of shortest paths to the node
    double delta     # the source's dependency on the node
    int32_t first    # the ends and the length of its linked list of predecessors
    int32_t last
    int32_t in_degree
    int32_t state

cdef struct Predecessor:
    node_t predecessor
    arc_t arc
    int32_t next

# Where the terms of the sums go: into `total` or, if that is NULL, into a list.
cdef struct Accumulator:
    double* total
    const uint8_t* wanted  # the items whose terms are listed
    int32_t* items
    double* terms
    Py_ssize_t count


cdef inline void add(Accumulator* sums, int32_t item, double term) noexcept nogil:
    if sums.total:
        sums.total[item] += term
    elif sums.wanted[item]:
        sums.items[sums.count], sums.terms[sums.count] = item, term
        sums.count += 1


cdef inline void attach(BrandesNode* visit, Predecessor* links, int32_t link) noexcept nogil:
    cdef int32_t* end = &links[visit.last].next if visit.in_degree else &visit.first
    end[0] = visit.last = link
    visit.in_degree += 1


@cython.final
cdef class Brandes:
    """One thread's working memory.

    Node s sends ``sent[s] * received[t]`` to each node t within `cutoff` of it. The result has
    `size` entries: one for each node or, under the edge rules, each index in `edge_of_arc`.
    Under NODE_LOAD, `rank` orders the nodes that are equally far; without weights that only decides
    the rounding. Under NODES, what a source sends through v is divided by ``divisors[v]``.
    """

    cdef object arrays
    cdef Arena arena
    cdef CsrView g
    cdef Rule rule
    cdef Py_ssize_t size
    cdef double cutoff
    cdef const double* sent
    cdef const double* received
    cdef const int32_t* edge_of_arc
    cdef const int32_t* rank
    cdef const double* divisors
    cdef BrandesNode* visits
    cdef Predecessor* links
    cdef node_t* order
    cdef uint8_t* has_term
    cdef node_t reached
    cdef Heap heap
    cdef int64_t steps

    def __init__(
        self, Csr csr, Rule rule, Py_ssize_t size, sent, received, edge_of_arc=None, rank=None,
        double cutoff=INFINITY, divisors=None,
    ):
        self.arrays = csr, sent, received, edge_of_arc, rank, divisors
        self.g, self.rule, self.size, self.cutoff = csr.rows, rule, size, cutoff
        self.sent, self.received = <double*>data_of(sent), <double*>data_of(received)
        if edge_of_arc is not None:
            self.edge_of_arc = <int32_t*>data_of(edge_of_arc)
        if rank is not None:
            self.rank = <int32_t*>data_of(rank)
        if divisors is not None:
            self.divisors = <double*>data_of(divisors)
        self.arena = Arena()
        self.visits = <BrandesNode*>self.arena.zeros(csr.n, sizeof(BrandesNode))
        self.links = <Predecessor*>self.arena.empty(csr.arcs + 1, sizeof(Predecessor))
        self.order = <node_t*>self.arena.empty(csr.n + 1, sizeof(node_t))
        if rule == EDGE_LOAD:
            self.has_term = <uint8_t*>self.arena.zeros(size, sizeof(uint8_t))
        if self.g.weight or self.rank:
            self.heap.entries = <Entry*>self.arena.empty(csr.arcs + 1, sizeof(Entry))

    def accumulate(self, sources):
        """The sum of the dependencies of an array of sources, added up in its order."""
        result = zeros(self.size)
        cdef Accumulator sums = Accumulator(<double*>data_of(result), NULL, NULL, NULL, 0)
        self.add_sources(sources, &sums)
        return result

    def terms(self, sources, wanted, Py_ssize_t most):
        """The items and the terms that `accumulate` would add to them, in its order.

        Only the items in the mask `wanted` are listed, and a source has at `most` so many terms
        for them. Under EDGE_LOAD a term includes the unit that starts on the edge itself.
        """
        items, terms = empty(most * len(sources), int32), empty(most * len(sources))
        cdef Accumulator sums = Accumulator(
            NULL, <uint8_t*>data_of(wanted), <int32_t*>data_of(items), <double*>data_of(terms), 0
        )
        self.add_sources(sources, &sums)
        return items[:sums.count], terms[:sums.count]

    cdef int add_sources(self, sources, Accumulator* sums) except -1:
        cdef const node_t* source = <node_t*>data_of(sources)
        cdef Py_ssize_t i, count = len(sources)
        with nogil:
            for i in range(count):
                self.search(source[i])
                if self.rule == NODE_LOAD:
                    self.add_node_load(source[i], sums)
                elif self.rule == EDGE_LOAD:
                    self.add_edge_load(source[i], sums)
                elif self.rule == SUBSET_EDGES:
                    self.add_subset_edges(source[i], sums)
                else:
                    self.add_dependencies(source[i], sums)
        return 0

    def distances(self, node_t source):
        """``(distance, node)`` for each node that the source reaches, in the order of settling."""
        self.search(source)
        return [(self.visits[v].distance, v) for v in self.order[:self.reached]]

    def farthest(self, node_t source):
        """The distance of the last node that the source reaches."""
        with nogil:
            self.search(source)
        return self.visits[self.order[self.reached - 1]].distance

    cdef int search(self, node_t source) except -1 nogil:
        cdef node_t v
        for v in self.order[:self.reached]:
            self.visits[v] = BrandesNode(0, 0, 0, 0, 0, 0, UNSEEN)
        self.visits[source].sigma, self.visits[source].state = 1, SEEN
        return self.dijkstra(source) if self.g.weight else self.breadth_first(source)

    cdef int breadth_first(self, node_t source) except -1 nogil:
        # Level by level, without a branch to mispredict: first list the arcs into new nodes, then
        # follow them.
        cdef CsrView g = self.g
        cdef BrandesNode* visits = self.visits
        cdef Predecessor* links = self.links
        cdef node_t* order = self.order
        cdef node_t u, v, head = 0, tail = 1
        cdef int32_t link, first, count = 0
        cdef double level = 0
        cdef arc_t a
        order[0] = source
        while head < tail and level < self.cutoff:
            level += 1
            first = count
            for v in order[head:tail]:
                poll_interrupt(&self.steps, 2 + g.start[v + 1] - g.start[v])
                for a in range(g.start[v], g.start[v + 1]):
                    links[count].predecessor, links[count].arc = v, a
                    count += visits[g.target[a]].state == UNSEEN
            head = tail
            for link in range(first, count):
                u = order[tail] = g.target[links[link].arc]
                tail += visits[u].state == UNSEEN
                visits[u].state, visits[u].distance = SETTLED, level
                visits[u].sigma += visits[links[link].predecessor].sigma
                attach(&visits[u], links, link)
        self.reached = tail
        return 0

    cdef int dijkstra(self, node_t source) except -1 nogil:
        cdef CsrView g = self.g
        cdef BrandesNode* visits = self.visits
        cdef Predecessor* links = self.links
        cdef Heap heap = Heap(self.heap.entries, 0)
        cdef BrandesNode* here
        cdef BrandesNode* there
        cdef int32_t count = 0
        cdef double distance, cutoff = self.cutoff
        cdef node_t v
        cdef arc_t a
        self.reached = 0
        heap_push(&heap, 0, 0, source)
        while heap.size:
            v = heap_pop(&heap).node
            here = &visits[v]
            if here.state == SETTLED:
                continue
            poll_interrupt(&self.steps, 8 + g.start[v + 1] - g.start[v])
            here.state = SETTLED
            # The first predecessor's paths count only now. The source is its own.
            here.sigma += visits[links[here.first].predecessor if here.in_degree else v].sigma
            self.order[self.reached] = v
            self.reached += 1
            for a in range(g.start[v], g.start[v + 1]):
                there = &visits[g.target[a]]
                distance = here.distance + g.weight[a]
                if there.state != UNSEEN and distance > there.distance or distance > cutoff:
                    continue
                if there.state != UNSEEN and distance == there.distance:
                    there.sigma += here.sigma
                elif there.state != SETTLED:
                    there[0] = BrandesNode(distance, 0, 0, 0, 0, 0, SEEN)
                    heap_push(&heap, distance, count, g.target[a])
                elif self.rule == NODE_LOAD:
                    with gil:
                        raise ValueError("Contradictory paths found:", "negative weights?")
                else:
                    continue
                links[count].predecessor, links[count].arc = v, a
                attach(there, links, count)
                count += 1
        return 0

    cdef void add_dependencies(self, node_t source, Accumulator* sums) noexcept nogil:
        cdef BrandesNode* visits = self.visits
        cdef double sent = self.sent[source], per_path, share, delivered = 0
        cdef Predecessor* link
        cdef node_t i, v
        cdef int32_t at, _
        for i in range(self.reached - 1, -1, -1):
            v = self.order[i]
            per_path = (self.received[v] + visits[v].delta) / visits[v].sigma
            at = visits[v].first
            for _ in range(visits[v].in_degree):
                link = &self.links[at]
                share = visits[link.predecessor].sigma * per_path
                visits[link.predecessor].delta += share
                if self.rule == EDGES:
                    add(sums, self.edge_of_arc[link.arc], sent * share)
                at = link.next
            if self.rule == EDGES or v == source:
                continue
            if self.rule == NODES_AND_ENDS:
                add(sums, v, sent * (visits[v].delta + self.received[v]))
                delivered += self.received[v]
            else:
                share = sent / self.divisors[v] if self.divisors else sent
                add(sums, v, share * visits[v].delta)
        if self.rule == NODES_AND_ENDS:
            add(sums, source, sent * delivered)

    cdef void add_subset_edges(self, node_t source, Accumulator* sums) noexcept nogil:
        cdef BrandesNode* visit
        cdef Predecessor* link
        cdef double share
        cdef node_t i, v
        cdef int32_t at, _
        for i in range(self.reached - 1, -1, -1):
            v = self.order[i]
            visit = &self.visits[v]
            at = visit.first
            for _ in range(visit.in_degree):
                link = &self.links[at]
                if self.received[v]:
                    share = self.visits[link.predecessor].sigma / visit.sigma * (1 + visit.delta)
                else:
                    share = visit.delta / visit.in_degree
                self.visits[link.predecessor].delta += share
                add(sums, self.edge_of_arc[link.arc], self.sent[source] * share)
                at = link.next

    cdef void add_node_load(self, node_t source, Accumulator* sums) noexcept nogil:
        cdef BrandesNode* visit
        cdef Predecessor* link
        cdef node_t v
        cdef int32_t at, _
        if self.rank:
            self.sort_by_rank()
        for v in self.order[:self.reached]:
            self.visits[v].delta = self.received[v]
        cdef node_t i
        for i in range(self.reached - 1, -1, -1):
            v = self.order[i]
            visit = &self.visits[v]
            at = visit.first
            for _ in range(visit.in_degree if visit.distance > 0 else 0):
                link = &self.links[at]
                if link.predecessor == source:  # The other predecessors get nothing either.
                    break
                self.visits[link.predecessor].delta += visit.delta / visit.in_degree
                at = link.next
        for v in self.order[:self.reached]:
            add(sums, v, self.sent[source] * (self.visits[v].delta - self.received[v]))

    cdef void sort_by_rank(self) noexcept nogil:
        cdef Heap heap = Heap(self.heap.entries, 0)
        cdef node_t i, v
        for i in range(1, self.reached):
            if self.visits[self.order[i]].distance <= self.visits[self.order[i - 1]].distance:
                break
        else:
            return
        for v in self.order[:self.reached]:
            heap_push(&heap, self.visits[v].distance, self.rank[v], v)
        for i in range(self.reached):
            self.order[i] = heap_pop(&heap).node

    cdef void add_edge_load(self, node_t source, Accumulator* sums) noexcept nogil:
        # All edges from a node's predecessors have the same load, which is kept as `delta`.
        cdef double unlisted = sums.total != NULL
        cdef Py_ssize_t first = sums.count
        cdef BrandesNode* visit
        cdef BrandesNode* before
        cdef Predecessor* link
        cdef node_t i, v
        cdef int32_t at, _
        for v in self.order[:self.reached]:
            self.visits[v].delta = 1
        for i in range(self.reached - 1, 0, -1):
            visit = &self.visits[self.order[i]]
            at = visit.first
            for _ in range(visit.in_degree):
                link = &self.links[at]
                before = &self.visits[link.predecessor]
                if before.in_degree:
                    before.delta += visit.delta / before.in_degree
                add(
                    sums, self.edge_of_arc[link.arc], self.sent[source] * (visit.delta - unlisted)
                )
                at = link.next
        if not sums.total:
            self.list_idle_edges(sums, first)

    cdef void list_idle_edges(self, Accumulator* sums, Py_ssize_t first) noexcept nogil:
        """List one unit for each wanted edge that has no term from `first` on."""
        cdef int32_t edge
        for edge in sums.items[first:sums.count]:
            self.has_term[edge] = True
        for edge in range(self.size):
            if not self.has_term[edge]:
                add(sums, edge, 1)
            self.has_term[edge] = False
