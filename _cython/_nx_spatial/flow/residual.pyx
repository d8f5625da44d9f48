"""The residual network of a flow (Ford and Fulkerson, 1956). Each method takes O(n + m) time.

Two neighbors share one pair of arcs, and a row lists its arcs in the order of the edges that made
them. That is networkx's order, so a kernel that takes networkx's steps gets networkx's flow.
"""

cimport cython
from libc.math cimport INFINITY, floor
from libc.string cimport memset

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.counting_sort cimport count_key, next_index, sum_counts
from _nx_spatial.base.summation cimport Sum, new_sum, sum_add, sum_value
from _nx_spatial.base.typedefs cimport KIND_INT
from _nx_spatial.bridge.weights cimport boxed


@cython.final
cdef class ResidualNetwork:
    """The edges of positive capacity, without loops, and a flow that starts at zero.

    `opposites` is None for an undirected graph. Otherwise it gives each edge's antiparallel edge,
    or -1. An infinite capacity becomes `infinity`, which is three times the sum of the others.
    """

    def __cinit__(self, node_t n, tails, heads, capacities, kinds, opposites):
        cdef const node_t* tail = <node_t*>data_of(tails)
        cdef const node_t* head = <node_t*>data_of(heads)
        cdef const double* capacity = <double*>data_of(capacities)
        cdef const uint8_t* kind = <uint8_t*>data_of(kinds)
        cdef const arc_t* opposite = NULL if opposites is None else <arc_t*>data_of(opposites)
        cdef arc_t e, twin, forward, back, m = len(tails)
        cdef Arena arena = Arena()
        cdef char* makes_pair = <char*>arena.zeros(m, 1)
        cdef arc_t* start = <arc_t*>arena.zeros(n + 2, sizeof(arc_t))
        cdef Sum total = new_sum()
        cdef int in_all = -1
        self.whole = self.bounded = True
        for e in range(m):
            if capacity[e] <= 0 or tail[e] == head[e]:
                continue
            if capacity[e] == INFINITY:
                self.bounded = False
            else:
                sum_add(&total, capacity[e], kind[e])
                in_all &= kind[e]
                self.whole &= capacity[e] == floor(capacity[e])
            if opposite == NULL or not (0 <= opposite[e] < e and makes_pair[opposite[e]]):
                makes_pair[e] = True
                count_key(start, tail[e])
                count_key(start, head[e])
        self.n, self.arena, self.start, self.size = n, arena, start, sum_counts(start, n)
        self.kind, self.mixed = total.kind, in_all >= 0 and in_all != total.kind
        self.infinity = 3 * sum_value(&total) if in_all >= 0 else 1
        self.distance = <node_t*>arena.empty(n, sizeof(node_t))
        self.queue = <node_t*>arena.empty(n, sizeof(node_t))
        self.arcs = <Arc*>arena.empty(self.size, sizeof(Arc))
        if self.mixed:
            self.capacity_kind = <uint8_t*>arena.zeros(self.size, 1)
            self.flow_kind = <uint8_t*>arena.zeros(self.size, 1)

        cdef double ahead, behind
        for e in range(m):
            if not makes_pair[e]:
                continue
            twin = e if opposite == NULL else opposite[e]
            ahead = min(capacity[e], self.infinity)
            behind = min(max(capacity[twin], 0), self.infinity) if twin >= 0 else 0
            forward = next_index(start, tail[e])
            back = next_index(start, head[e])
            self.arcs[forward] = Arc(0, ahead, behind, head[e], back)
            self.arcs[back] = Arc(0, behind, ahead, tail[e], forward)
            if self.mixed:
                self.capacity_kind[forward] = kind[e] if ahead < self.infinity else self.kind
                if behind > 0:
                    self.capacity_kind[back] = kind[twin] if behind < self.infinity else self.kind

    cdef object number(self, double value, int kind):
        """An amount of flow as a Python number. No flow at all is the int 0."""
        return boxed(value, KIND_INT if value == 0 else kind)

    cpdef void clear(self) noexcept:
        """Remove all flow."""
        cdef arc_t a
        for a in range(self.size):
            self.arcs[a].flow = 0
        if self.mixed:
            memset(self.flow_kind, KIND_INT, self.size)

    cdef node_t search_back(self, node_t root, bint overfull, arc_t* via) noexcept nogil:
        """Find the nodes that reach `root` over arcs with spare capacity, and count them.

        `queue` lists them breadth first, and `distance` is -1 for the others. With `overfull`, an
        arc that rounding has filled beyond its capacity is open too. `via`, unless NULL, receives
        the arc that led to each node.
        """
        cdef node_t* distance = self.distance
        cdef node_t* queue = self.queue
        cdef const Arc* arc
        cdef node_t v, done = 0, count = 1
        cdef arc_t a
        memset(distance, 0xFF, self.n * sizeof(node_t))
        distance[root], queue[0] = 0, root
        while done < count:
            v = queue[done]
            done += 1
            for a in range(self.start[v], self.start[v + 1]):
                arc = &self.arcs[a]
                if distance[arc.head] < 0 and (
                    -arc.flow != arc.reverse_capacity if overfull
                    else -arc.flow < arc.reverse_capacity
                ):
                    if via != NULL:
                        via[count] = a
                    distance[arc.head], queue[count] = distance[v] + 1, arc.head
                    count += 1
        return count

    def supply(self, node_t source, node_t sink):
        """The capacity that leaves the nodes which are sure to be on the source's side of the cut.

        Those are its neighbors that can take in far more than they can pass on, and the nodes to
        which infinite capacity leads. It is infinite if the sink is one of them.
        """
        cdef Arena arena = Arena()
        cdef char* seen = <char*>arena.zeros(self.n, 1)
        cdef node_t i, v, done = 0, count = 1
        cdef arc_t a, b
        cdef double onward, total = 0
        seen[source], self.queue[0] = True, source
        for a in range(self.start[source], self.start[source + 1]):
            v, onward = self.arcs[a].head, 0
            for b in range(self.start[v], self.start[v + 1]):
                if self.arcs[b].head != source:
                    onward += self.arcs[b].capacity
            if v != sink and self.arcs[a].capacity > 2 * onward:
                seen[v], self.queue[count] = True, v
                count += 1
        while done < count:
            v = self.queue[done]
            done += 1
            for a in range(self.start[v], self.start[v + 1]):
                if self.arcs[a].capacity == self.infinity and not seen[self.arcs[a].head]:
                    seen[self.arcs[a].head], self.queue[count] = True, self.arcs[a].head
                    count += 1
        for i in range(count):
            for a in range(self.start[self.queue[i]], self.start[self.queue[i] + 1]):
                if not seen[self.arcs[a].head]:
                    total += self.arcs[a].capacity
        return INFINITY if seen[sink] else total

    def greatest_inflow(self, node_t source, node_t sink):
        """The most that can enter one node, other than these two."""
        cdef double inflow, greatest = 0
        cdef node_t v
        cdef arc_t a
        for v in range(self.n):
            inflow = 0
            if v != source and v != sink:
                for a in range(self.start[v], self.start[v + 1]):
                    inflow += self.arcs[a].reverse_capacity
            greatest = max(greatest, inflow)
        return greatest

    def sink_side(self, node_t sink, bint overfull):
        """The other nodes that `search_back` finds from the sink, in its order, as (tails, nodes).

        A node that was met as the head of an edge has that edge's tail. Any other has -1.
        """
        cdef Arena arena = Arena()
        cdef arc_t* via = <arc_t*>arena.empty(self.n, sizeof(arc_t))
        cdef list nodes = [], tails = []
        cdef const Arc* arc
        cdef node_t i, v, count = self.search_back(sink, overfull, via)
        for i in range(1, count):
            arc = &self.arcs[via[i]]
            v = self.arcs[arc.reverse].head
            nodes.append(arc.head)
            tails.append(v if arc.capacity and (v < arc.head or not arc.reverse_capacity) else -1)
        return tails, nodes

    def write_flows(self, list nodes not None, list rows not None):
        """Store each positive flow in the dict of its tail, under its head."""
        cdef node_t v
        cdef arc_t a
        for v in range(self.n):
            for a in range(self.start[v], self.start[v + 1]):
                if self.arcs[a].flow > 0:
                    rows[v][nodes[self.arcs[a].head]] = boxed(
                        self.arcs[a].flow, self.flow_kind[a] if self.mixed else self.kind
                    )

    def unit_paths(self, node_t source, node_t sink):
        """The nodes on each path of a flow that `Augmenter` sent over unit capacities.

        The paths leave the source in the order of its arcs, and other nodes in the opposite order.
        """
        cdef Arena arena = Arena()
        cdef arc_t* passed = <arc_t*>arena.zeros(self.n, sizeof(arc_t))  # from the end of each row
        cdef list paths = [], path
        cdef node_t v
        cdef arc_t a, b
        for a in range(self.start[source], self.start[source + 1]):
            if self.arcs[a].flow <= 0:
                continue
            v = self.arcs[a].head
            path = [source, v]
            while v != sink:
                passed[v] += 1
                b = self.start[v + 1] - passed[v]
                if self.arcs[b].flow > 0:
                    v = self.arcs[b].head
                    path.append(v)
            paths.append(path)
        return paths
