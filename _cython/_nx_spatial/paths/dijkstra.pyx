"""Shortest paths from some sources, or between two nodes from both ends at once.

Breadth-first search, or with weights Dijkstra's (1959) on a queue that breaks ties by age. Nodes
are met, settled and given parents in just the order of networkx, and each distance is the same sum,
of the same type. One step, `_spread` or `_relax`, serves every search, on arrays and on dicts.
Working memory grows with what is explored, and only that is cleared for the next search.
"""

cimport cython
from cpython.object cimport PyObject
from libc.math cimport INFINITY

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.tournament cimport tournament_clear, tournament_pop, tournament_push
from _nx_spatial.base.typedefs cimport KIND_INT, MAX_INDEX, arc_t, node_t
from _nx_spatial.bridge.lazy_csr cimport BACKWARD, BATCH, FORWARD, LazyCsr, Side
from _nx_spatial.bridge.weights cimport boxed
from _nx_spatial.paths.path_tree cimport (
    AVOIDED, QUEUED, SETTLED, UNSEEN, Front, Offer, PathTree, Visit, forget, items_of
)


@cython.final
cdef class Search(PathTree):
    """Runs searches on `arcs`, and is the outcome of the last. For one thread at a time."""

    cdef double cutoff
    cdef bint two_sided
    cdef node_t origin  # whose edges may be cut, or -1

    cdef bint with_offers
    cdef Py_ssize_t offer_capacity

    cdef node_t meeting
    cdef Visit at_meeting[2]
    cdef int meeting_side

    def __init__(self, LazyCsr arcs not None):
        self.arcs, self.arena, self.origin = arcs, Arena(), -1
        self.fronts[BACKWARD].side = BACKWARD
        self.capacity = max(len(arcs.nodes), 16)
        self._allocate(&self.fronts[FORWARD], 0)

    def run(
        self,
        sources,
        double cutoff=INFINITY,
        target=None,
        *,
        bint backward=False,
        bint predecessors=False,
        Py_ssize_t most=MAX_INDEX,
    ):
        """Search from nodes of the graph, up to `cutoff` or, with weights, until `target`.

        With `predecessors`, all equally short ways are kept. Without weights, the search ends once
        it has met `most` nodes. Returns the search itself.
        """
        cdef Front* front = &self.fronts[FORWARD]
        self._begin(list(sources), cutoff, predecessors, False)
        front.side = BACKWARD if backward else FORWARD
        for source in self.sources:
            self._start(front, source)
        cdef node_t goal = -1 if target is None else self._number(target)
        if self.arcs.on_arrays:
            with nogil:
                self._outward(goal, most)
        else:
            self._outward(goal, most)
        return self

    def route(self, source, target, list avoided=None, list cut=None):
        """``(length, path)`` between two different nodes, searched from both ends; or None.

        The path goes through no node of `avoided`, and from the source to no node of `cut`. Given
        those, ties fall as in networkx's `shortest_simple_paths`.
        """
        cdef list marked = [] if avoided is None else [self._number(x) for x in avoided + cut]
        cdef Py_ssize_t avoided_count = 0 if avoided is None else len(avoided), i
        cdef node_t v, start = self._number(source), end = self._number(target)
        cdef Front* forward = &self.fronts[FORWARD]
        cdef Front* backward = &self.fronts[BACKWARD]
        self._begin([source, target], INFINITY, False, True)
        forward.side = FORWARD
        for i, v in enumerate(marked):
            if i < avoided_count:
                forward.visits[v].state = backward.visits[v].state = AVOIDED
                forward.visits[v].distance = backward.visits[v].distance = -INFINITY
            else:
                forward.visits[v].cut, self.origin = True, start
        try:
            if forward.visits[start].state == AVOIDED or forward.visits[end].state == AVOIDED:
                return None
            self._start(forward, source)
            self._start(backward, target)
            if self.arcs.on_arrays:
                with nogil:
                    self._inward()
            else:
                self._inward()
            return None if self.meeting < 0 else self._joined(avoided is not None)
        finally:
            self.origin = -1
            for v in marked:
                forget(&forward.visits[v])
                forget(&backward.visits[v])

    # Setting up

    cdef int _begin(self, list sources, double cutoff, bint with_offers, bint two_sided) except -1:
        cdef Front* front
        cdef Py_ssize_t side, i
        for side in range(2):
            front = &self.fronts[side]
            for i in range(front.met_count):
                forget(&front.visits[front.met[i]])
            front.met_count = front.settled_count = front.foreseen = 0
            tournament_clear(&front.queue)
        if two_sided and self.fronts[BACKWARD].visits == NULL:
            self._allocate(&self.fronts[BACKWARD], 0)
        self.sources, self.cutoff = sources, cutoff
        self.with_offers, self.two_sided = with_offers, two_sided
        self.offer_count = 0
        self.meeting = -1
        return 0

    cdef int _start(self, Front* front, object source) except -1:
        cdef node_t v = self._number(source)
        if front.visits[v].state == UNSEEN:
            self._reach(front, v, -1, <PyObject*>source, 0, KIND_INT)
            if self.arcs.weighted:
                tournament_push(&front.queue, self.arena, 0, v)
        return 0

    # Searching

    cdef inline void _reach(
        self, Front* front, node_t v, node_t parent, PyObject* label, double distance, int kind
    ) noexcept nogil:
        cdef Visit* visit = &front.visits[v]
        if visit.state == UNSEEN:
            front.met[front.met_count] = v
            front.met_count += 1
        visit.distance, visit.label, visit.parent = distance, label, parent
        visit.kind, visit.state = kind, QUEUED

    cdef int _read(self, Front* front, node_t v, Py_ssize_t limit) except -1 nogil:
        """Have the row of v read, with some that will be wanted soon. Returns whether it is whole.

        Reading runs ahead by no more than the search has done, in case it is about to end.
        """
        cdef const arc_t* first = self.arcs.sides[front.side].first
        cdef Py_ssize_t count = 1, end = min(front.met_count, 2 * front.settled_count - 8)
        cdef bint whole, keep = self.arcs.weighted or self.two_sided
        cdef node_t nodes[BATCH]
        cdef node_t u
        nodes[0] = v
        if not self.arcs.weighted:
            front.foreseen = front.settled_count
        while count < BATCH and front.foreseen < end:
            u = nodes[count] = front.met[front.foreseen]
            if not (self.arcs.weighted or front.visits[u].distance < self.cutoff):
                break
            count += (first[u] < 0) & (u != v)
            front.foreseen += 1
        with gil:
            whole = self.arcs.read(front.side, nodes, count, limit, keep)
            self._keep_up()
        return whole

    cdef inline PyObject* _label(self, const Side* side, arc_t a) noexcept nogil:
        if side.label == NULL:
            return items_of(<PyObject*>self.arcs.nodes)[side.target[a]]
        return side.label[a]

    cdef int _offer(self, node_t tail, node_t head) except -1 nogil:
        cdef Visit* visit = &self.fronts[FORWARD].visits[head]
        if self.offer_count == self.offer_capacity:
            self.offer_capacity = 2 * self.offer_capacity + 64
            self.offers = <Offer*>self.arena.grown(
                self.offers, self.offer_count, self.offer_capacity, sizeof(Offer)
            )
        cdef Offer* offer = &self.offers[self.offer_count]
        offer.distance, offer.label = visit.distance, visit.label
        offer.tail, offer.head = tail, head
        self.offer_count += 1
        return 0

    cdef inline bint _is_cut(self, int side, node_t v, node_t u) noexcept nogil:
        cdef Visit* visits = self.fronts[FORWARD].visits
        if v == self.origin:
            return visits[u].cut
        return u == self.origin and visits[v].cut and (side == BACKWARD or not self.arcs.directed)

    cdef inline void _meet(self, int side, node_t v) noexcept nogil:
        """Keep v as the meeting point if the other front has met it, and none was better."""
        cdef Visit* forward = &self.fronts[FORWARD].visits[v]
        cdef Visit* backward = &self.fronts[BACKWARD].visits[v]
        if forward.state == UNSEEN or backward.state == UNSEEN:
            return
        if self.meeting < 0 or forward.distance + backward.distance < (
            self.at_meeting[FORWARD].distance + self.at_meeting[BACKWARD].distance
        ):
            self.meeting, self.meeting_side = v, side
            self.at_meeting[FORWARD], self.at_meeting[BACKWARD] = forward[0], backward[0]

    cdef int _spread(self, Front* front) except -1 nogil:
        """Take the next node in breadth-first order, and meet its neighbours."""
        cdef node_t u, v = front.met[front.settled_count]
        cdef double distance = front.visits[v].distance + 1
        cdef const Side* side = self.arcs.sides[front.side]
        # Two fronts may meet early in a hub's row, so they read ever longer beginnings of it.
        cdef Py_ssize_t limit = 16 if self.two_sided else MAX_INDEX - 1
        cdef bint whole = False
        cdef arc_t a
        front.settled_count += 1
        while not whole:
            whole = side.first[v] >= 0 or self._read(front, v, limit)
            for a in range(side.first[v], side.last[v]):
                u = side.target[a]
                if front.visits[u].state == UNSEEN:
                    if self.origin >= 0 and self._is_cut(front.side, v, u):
                        continue
                    self._reach(front, u, v, self._label(side, a), distance, KIND_INT)
                    if self.two_sided:
                        self._meet(front.side, u)
                        if self.meeting >= 0:
                            break
                if self.with_offers and front.visits[u].distance == distance:
                    self._offer(v, u)
            if not whole:
                side.first[v], limit = -1, min(8 * limit, MAX_INDEX - 1)
                whole = self.meeting >= 0
        return poll_interrupt(&self.steps, 4 * (side.last[v] - max(side.first[v], 0)) + 4)

    cdef inline node_t _settle(self, Front* front) noexcept nogil:
        """Pop the queue. Returns the node that this settles, or -1 for an outdated entry."""
        cdef node_t v = tournament_pop(&front.queue)
        if front.visits[v].state == SETTLED:
            return -1
        front.visits[v].state = SETTLED
        front.settled[front.settled_count] = v
        front.settled_count += 1
        return v

    cdef inline int _relax(self, Front* front, node_t v) except -1 nogil:
        """Offer each neighbour of v the way through it."""
        cdef const Side* side = self.arcs.sides[front.side]
        if side.first[v] < 0:
            self._read(front, v, MAX_INDEX - 1)
        cdef Visit* visits = front.visits
        cdef const node_t* target = side.target
        cdef const double* weight = side.weight
        cdef double distance, here = visits[v].distance
        cdef bint with_offers = self.with_offers
        cdef node_t u
        cdef arc_t a
        for a in range(side.first[v], side.last[v]):
            u, distance = target[a], here + weight[a]
            if distance >= visits[u].distance:
                if with_offers and distance == visits[u].distance and not distance > self.cutoff:
                    self._offer(v, u)
                continue
            if distance > self.cutoff or (self.origin >= 0 and self._is_cut(front.side, v, u)):
                continue
            if visits[u].state == SETTLED:
                with gil:
                    self._contradiction()
            self._reach(front, u, v, self._label(side, a), distance, visits[v].kind | side.kind[a])
            tournament_push(&front.queue, self.arena, distance, u)
            if self.two_sided:
                self._meet(front.side, u)
            if with_offers:
                self._offer(v, u)
        return poll_interrupt(&self.steps, 4 * (side.last[v] - side.first[v]) + 16)

    cdef int _contradiction(self) except -1:
        if self.two_sided:
            raise ValueError("Contradictory paths found: negative weights?")
        raise ValueError("Contradictory paths found:", "negative weights?")

    cdef int _outward(self, node_t goal, Py_ssize_t most) except -1 nogil:
        cdef Front* front = &self.fronts[FORWARD]
        cdef node_t v
        while front.queue.size:
            v = self._settle(front)
            if v >= 0:
                if v == goal:
                    break
                self._relax(front, v)
        while not self.arcs.weighted and front.settled_count < front.met_count < most:
            if not front.visits[front.met[front.settled_count]].distance < self.cutoff:
                break
            self._spread(front)
        return 0

    cdef int _inward(self) except -1 nogil:
        cdef Front* front = &self.fronts[FORWARD]
        cdef Front* other = &self.fronts[BACKWARD]
        cdef Py_ssize_t ahead, behind, _
        cdef node_t v
        while front.queue.size and other.queue.size:  # The fronts take turns, a node at a time.
            v = self._settle(front)
            if v >= 0:
                if other.visits[v].state == SETTLED:
                    return 0
                self._relax(front, v)
            front, other = other, front
        while not self.arcs.weighted:  # The narrower front advances by a whole level.
            ahead = front.met_count - front.settled_count
            behind = other.met_count - other.settled_count
            if not (ahead and behind):
                break
            for _ in range(min(ahead, behind)):
                self._spread(front if ahead <= behind else other)
                if self.meeting >= 0:
                    return 0
        self.meeting = -1
        return 0

    cdef tuple _joined(self, bint as_first_met):
        # Rounding can give the meeting point a better parent without shortening the whole.
        cdef Visit* ends = self.at_meeting
        cdef node_t before = ends[FORWARD].parent, after = ends[BACKWARD].parent
        cdef int side = FORWARD if as_first_met and self.arcs.weighted else self.meeting_side
        if not as_first_met:
            before = self.fronts[FORWARD].visits[self.meeting].parent
            after = self.fronts[BACKWARD].visits[self.meeting].parent
        path = self._trail(FORWARD, before)
        path.reverse()
        path.append(<object>ends[side].label)
        path += self._trail(BACKWARD, after)
        return boxed(ends[0].distance + ends[1].distance, ends[0].kind | ends[1].kind), path
