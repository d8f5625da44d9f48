"""Shortest paths from some sources, or between two nodes from both ends at once.

Breadth-first search, or with weights Dijkstra's (1959) on a queue that breaks ties by age. Nodes
are met, settled and given parents in just the order of networkx, and each distance is the same sum,
of the same type. One step, `_spread` or `_relax`, serves every search, on arrays and on dicts.
Working memory grows with what is explored, and only that is cleared for the next search.
"""

cimport cython
from cpython.list cimport PyList_New
from cpython.object cimport PyObject
from libc.math cimport INFINITY, NAN
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy

from _nx_spatial.arcs cimport BACKWARD, BATCH, FORWARD, Arcs, Side
from _nx_spatial.csr cimport data_of
from _nx_spatial.interrupt cimport tick
from _nx_spatial.scratch cimport Scratch
from _nx_spatial.tournament cimport Tournament, tournament_clear, tournament_pop, tournament_push
from _nx_spatial.typedefs cimport KIND_FLOAT, KIND_INT, MAX_INDEX, arc_t, node_t
from _nx_spatial.weights cimport boxed

from numpy import empty, float64, int32


cdef extern from "Python.h":
    dict new_dict "_PyDict_NewPresized"(Py_ssize_t size)
    int set_item "PyDict_SetItem"(PyObject* dict, PyObject* key, object value) except -1
    bint PyGC_Disable()
    bint PyGC_Enable()
    PyObject** items_of "PySequence_Fast_ITEMS"(PyObject* items) nogil
    Py_ssize_t references "Py_REFCNT"(PyObject* item)
    void set_references "Py_SET_REFCNT"(PyObject* item, Py_ssize_t count)

cdef enum:
    UNSEEN = 0
    QUEUED = 1
    SETTLED = 2
    AVOIDED = 3

cdef struct Visit:
    double distance  # NaN until the node is met, and minus infinity if it is avoided
    PyObject* label
    node_t parent
    uint8_t kind
    uint8_t state
    uint8_t cut  # The edge from the origin to this node is left out.

# An arc that was, when it was met, on a shortest known path to its head.
cdef struct Offer:
    double distance
    PyObject* label
    node_t tail, head

cdef struct Front:
    Visit* visits
    node_t* met      # in the order of discovery
    node_t* settled  # in the order of distance; a breadth-first search needs only `met`
    Py_ssize_t met_count, settled_count
    Py_ssize_t foreseen  # how many of `met` were considered for reading ahead
    Tournament queue
    int side


@cython.final
cdef class Search:
    """Runs searches on `arcs`, and holds the outcome of the last. For one thread at a time."""

    cdef readonly Arcs arcs
    cdef Scratch scratch
    cdef Front fronts[2]
    cdef Py_ssize_t room
    cdef list sources
    cdef double cutoff
    cdef int64_t steps
    cdef bint two_sided
    cdef node_t origin  # whose edges may be cut, or -1

    cdef bint with_offers
    cdef Offer* offers
    cdef Py_ssize_t offer_count, offer_room

    cdef node_t meeting
    cdef Visit at_meeting[2]
    cdef int meeting_side

    def __init__(self, Arcs arcs not None):
        self.arcs, self.scratch, self.origin = arcs, Scratch(), -1
        self.fronts[BACKWARD].side = BACKWARD
        self.room = max(len(arcs.nodes), 16)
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
                _forget(&forward.visits[v])
                _forget(&backward.visits[v])

    # Setting up

    cdef int _allocate(self, Front* front, Py_ssize_t used) except -1 nogil:
        front.visits = <Visit*>self.scratch.grown(front.visits, used, self.room, sizeof(Visit))
        cdef Py_ssize_t v
        for v in range(used, self.room):
            _forget(&front.visits[v])
        front.met = <node_t*>self.scratch.grown(front.met, used, self.room, sizeof(node_t))
        front.settled = <node_t*>self.scratch.grown(front.settled, used, self.room, sizeof(node_t))
        return 0

    cdef int _keep_up(self) except -1:
        """Make room for all the nodes that have numbers by now."""
        cdef Py_ssize_t used = self.room, count = len(self.arcs.nodes)
        cdef int side
        if count > used:
            self.room = self.arcs.node_room
            for side in range(2):
                if self.fronts[side].visits != NULL:
                    self._allocate(&self.fronts[side], used)
        return 0

    cdef node_t _number(self, object node) except -1:
        cdef node_t v = self.arcs.number(node)
        self._keep_up()
        return v

    cdef int _begin(self, list sources, double cutoff, bint with_offers, bint two_sided) except -1:
        cdef Front* front
        cdef Py_ssize_t side, i
        for side in range(2):
            front = &self.fronts[side]
            for i in range(front.met_count):
                _forget(&front.visits[front.met[i]])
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
                tournament_push(&front.queue, self.scratch, 0, v)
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
        if self.offer_count == self.offer_room:
            self.offer_room = 2 * self.offer_room + 64
            self.offers = <Offer*>self.scratch.grown(
                self.offers, self.offer_count, self.offer_room, sizeof(Offer)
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
        return tick(&self.steps, 4 * (side.last[v] - max(side.first[v], 0)) + 4)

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
            tournament_push(&front.queue, self.scratch, distance, u)
            if self.two_sided:
                self._meet(front.side, u)
            if with_offers:
                self._offer(v, u)
        return tick(&self.steps, 4 * (side.last[v] - side.first[v]) + 16)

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

    # Results. Nodes come in the order of their distance.

    cdef inline node_t* _order(self) noexcept:
        return self.fronts[FORWARD].settled if self.arcs.weighted else self.fronts[FORWARD].met

    cdef inline Py_ssize_t _count(self) noexcept:
        cdef Front* front = &self.fronts[FORWARD]
        return front.settled_count if self.arcs.weighted else front.met_count

    cdef inline Visit* _visit(self, Py_ssize_t rank) noexcept:
        return &self.fronts[FORWARD].visits[self._order()[rank]]

    cdef list _trail(self, int side, node_t v):
        """The nodes from v back to a source."""
        cdef list trail = []
        while v >= 0:
            trail.append(<object>self.fronts[side].visits[v].label)
            v = self.fronts[side].visits[v].parent
        return trail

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

    @property
    def rows_read(self):
        """The number of nodes that the search has expanded."""
        return self.fronts[FORWARD].settled_count + self.fronts[BACKWARD].settled_count

    def nodes(self):
        """The nodes reached."""
        return [<object>self._visit(i).label for i in range(self._count())]

    def values(self):
        """Their distances, as the Python numbers that networkx gives."""
        return [_length(self._visit(i)) for i in range(self._count())]

    def arrays(self):
        """Their numbers and their distances, as two arrays."""
        cdef Py_ssize_t count = self._count(), i
        numbers, distances = empty(count, int32), empty(count, float64)
        cdef node_t* number = <node_t*>data_of(numbers)
        cdef double* distance = <double*>data_of(distances)
        for i in range(count):
            number[i], distance[i] = self._order()[i], self._visit(i).distance
        return numbers, distances

    def lengths(self):
        """``{node: distance}``."""
        cdef dict lengths = new_dict(self._count())
        cdef Visit* visit
        cdef Py_ssize_t i
        for i in range(self._count()):
            visit = self._visit(i)
            set_item(<PyObject*>lengths, visit.label, _length(visit))
        return lengths

    def length_to(self, node):
        """The node's distance, or None if it was not reached."""
        cdef node_t v = self._number(node)
        cdef Visit* visit = &self.fronts[FORWARD].visits[v]
        return _length(visit) if visit.state >= QUEUED + self.arcs.weighted else None

    def path_to(self, node):
        """The path to a node that was reached."""
        cdef node_t v = self._number(node)
        path = self._trail(FORWARD, self.fronts[FORWARD].visits[v].parent)
        path.reverse()
        path.append(node)
        return path

    def paths(self, bint toward_source=False):
        """``{node: path}``.

        Each path is a block copy of its parent's. The references that the copies hold to a node
        are counted in one go at the end: there is one for each node behind it.
        """
        cdef dict paths = new_dict(self._count())
        cdef list by_number = [None] * len(self.arcs.nodes)
        cdef Scratch scratch = Scratch()
        cdef node_t* copies = <node_t*>scratch.zeros(len(by_number), sizeof(node_t))
        cdef Visit* visit
        cdef node_t v
        for source in self.sources:
            v = self._number(source)
            if by_number[v] is None:
                by_number[v] = paths[source] = [source]
        cdef Py_ssize_t sources = len(paths), done = sources, i
        if not self._sources_come_first(sources):
            return self._paths_after_overtaking(paths)
        # Lists of nodes make no garbage, but each would bring a collection nearer.
        cdef bint collecting = PyGC_Disable()
        try:
            while done < self._count():
                visit = self._visit(done)
                path = _extended(by_number[visit.parent], visit.label, toward_source)
                by_number[self._order()[done]] = path
                done += 1
                paths[<object>visit.label] = path
                tick(&self.steps, 16 + len(path))
        finally:
            for i in range(done - 1, -1, -1):
                v, visit = self._order()[i], self._visit(i)
                if i >= sources:
                    copies[v] += 1
                    copies[visit.parent] += copies[v]
                set_references(visit.label, references(visit.label) + copies[v])
            if collecting:
                PyGC_Enable()
        return paths

    cdef bint _sources_come_first(self, Py_ssize_t sources) noexcept:
        """Whether no negative edge led somewhere before all the sources were settled."""
        cdef Py_ssize_t i
        for i in range(sources):
            if self._visit(i).parent >= 0:
                return False
        return True

    cdef dict _paths_after_overtaking(self, dict paths):
        """networkx takes the first nodes settled for the sources, and fails if that matters."""
        cdef Visit* visit
        cdef Py_ssize_t i
        for i in range(len(paths), self._count()):
            visit = self._visit(i)
            node = <object>visit.label
            if visit.parent < 0:
                raise KeyError(node)
            paths[node] = paths[<object>self.fronts[FORWARD].visits[visit.parent].label] + [node]
        return paths

    def nearest_sources(self):
        """``{node: the source at which its path starts}``; None if a negative edge got to one."""
        if not self._sources_come_first(len(set(self.sources))):
            return None
        cdef dict nearest = new_dict(self._count())
        cdef list by_number = [None] * len(self.arcs.nodes)
        cdef Visit* visit
        cdef Py_ssize_t i
        for i in range(self._count()):
            visit = self._visit(i)
            source = <object>visit.label if visit.parent < 0 else by_number[visit.parent]
            by_number[self._order()[i]] = nearest[<object>visit.label] = source
        return nearest

    def predecessors(self):
        """``{node: the nodes before it on shortest paths}``, in the order of discovery."""
        cdef Visit* visits = self.fronts[FORWARD].visits
        cdef dict result = new_dict(self._count())
        cdef list by_number = [None] * len(self.arcs.nodes)
        cdef Offer* offer
        cdef Py_ssize_t i
        for source in self.sources:
            by_number[self._number(source)] = result[source] = []
        for i in range(self.offer_count):
            offer = &self.offers[i]
            if by_number[offer.head] is None:
                by_number[offer.head] = result[<object>offer.label] = []
            if offer.distance == visits[offer.head].distance:
                (<list>by_number[offer.head]).append(<object>visits[offer.tail].label)
        return result


cdef inline void _forget(Visit* visit) noexcept nogil:
    visit.distance, visit.state, visit.cut = NAN, UNSEEN, False


cdef inline object _length(Visit* visit):
    return visit.distance if visit.kind == KIND_FLOAT else boxed(visit.distance, visit.kind)


cdef inline list _extended(list path, PyObject* node, bint in_front):
    """The path with one more node, in a list that has not yet counted its references."""
    cdef Py_ssize_t size = len(path)
    cdef list longer = PyList_New(size + 1)
    cdef PyObject** items = items_of(<PyObject*>longer)
    memcpy(items + in_front, items_of(<PyObject*>path), size * sizeof(PyObject*))
    items[0 if in_front else size] = node
    return longer
