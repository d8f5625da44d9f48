"""What breadth-first search (`bfs`) and Dijkstra's algorithm (`dijkstra`) have in common.

A search runs from some sources, or between two nodes from both ends at once, on arrays or on dicts.
Nodes are seen, settled and given parents in networkx's order, and each distance is the same sum, of
the same type. Memory, and the time to clear it for the next search, are linear in what is explored.
"""

from libc.math cimport INFINITY

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.typedefs cimport KIND_INT, MAX_INDEX
from _nx_spatial.bridge.lazy_csr cimport BATCH, LazyCsr
from _nx_spatial.bridge.weights cimport boxed
from _nx_spatial.paths.path_tree cimport AVOIDED, DagArc, forget


cdef class PathSearch(PathTree):
    """Runs searches on `arcs`, and holds the result of the last. For one thread at a time."""

    def __init__(self, LazyCsr arcs not None):
        self.arcs, self.arena, self.origin = arcs, Arena(), -1
        self.frontiers[BACKWARD].side = BACKWARD
        self.capacity = max(len(arcs.nodes), 16)
        self._allocate(&self.frontiers[FORWARD], 0)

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
        """Search from nodes of the graph, up to `cutoff` or until `target` is settled.

        With `predecessors`, the shortest-path DAG is kept. Without weights, the search ends once
        it has seen `most` nodes. Returns the search itself.
        """
        cdef Frontier* frontier = &self.frontiers[FORWARD]
        self._begin(list(sources), cutoff, predecessors, False)
        frontier.side = BACKWARD if backward else FORWARD
        for source in self.sources:
            self._start(frontier, source)
        cdef node_t goal = -1 if target is None else self._number(target)
        if self.arcs.on_arrays:
            with nogil:
                self._one_way(goal, most)
        else:
            self._one_way(goal, most)
        return self

    def route(self, source, target, list avoided=None, list cut=None):
        """``(length, path)`` between two different nodes, searched from both ends; or None.

        The path goes through no node of `avoided`, and from the source to no node of `cut`. Given
        those, ties fall as in networkx's `shortest_simple_paths`.
        """
        cdef list marked = [] if avoided is None else [self._number(x) for x in avoided + cut]
        cdef Py_ssize_t avoided_count = 0 if avoided is None else len(avoided), i
        cdef node_t v, start = self._number(source), end = self._number(target)
        cdef Frontier* forward = &self.frontiers[FORWARD]
        cdef Frontier* backward = &self.frontiers[BACKWARD]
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
            self._both_ways()  # Beside a busy thread, getting the GIL back takes many routes' time.
            return None if self.meeting < 0 else self._joined(avoided is not None)
        finally:
            self.origin = -1
            for v in marked:
                forget(&forward.visits[v])
                forget(&backward.visits[v])

    cdef int _begin(self, list sources, double cutoff, bint with_dag, bint bidirectional) except -1:
        cdef Frontier* frontier
        cdef Py_ssize_t side, i
        for side in range(2):
            frontier = &self.frontiers[side]
            for i in range(frontier.seen_count):
                forget(&frontier.visits[frontier.seen[i]])
            frontier.seen_count = frontier.settled_count = frontier.read_ahead = 0
        if bidirectional and self.frontiers[BACKWARD].visits == NULL:
            self._allocate(&self.frontiers[BACKWARD], 0)
        self.sources, self.cutoff = sources, cutoff
        self.with_dag, self.bidirectional = with_dag, bidirectional
        self.dag_size = 0
        self.meeting = -1
        return 0

    cdef int _start(self, Frontier* frontier, object source) except -1:
        cdef node_t v = self._number(source)
        if frontier.visits[v].state == UNSEEN:
            reach(frontier, v, -1, <PyObject*>source, 0, KIND_INT)
        return 0

    cdef int _read(self, Frontier* frontier, node_t v, Py_ssize_t limit) except -1 nogil:
        """Read the row of v, and some that are needed soon. Returns whether v's is complete.

        Reading runs ahead by no more than the search has done, in case it is about to end.
        """
        cdef const arc_t* first = self.arcs.sides[frontier.side].first
        cdef Py_ssize_t count = 1, end = min(frontier.seen_count, 2 * frontier.settled_count - 8)
        cdef bint whole, keep = self.arcs.weighted or self.bidirectional
        cdef node_t nodes[BATCH]
        cdef node_t u
        nodes[0] = v
        if not self.arcs.weighted:
            frontier.read_ahead = frontier.settled_count
        while count < BATCH and frontier.read_ahead < end:
            u = nodes[count] = frontier.seen[frontier.read_ahead]
            if not (self.arcs.weighted or frontier.visits[u].distance < self.cutoff):
                break
            count += (first[u] < 0) & (u != v)
            frontier.read_ahead += 1
        with gil:
            whole = self.arcs.read(frontier.side, nodes, count, limit, keep)
            self._grow()
        return whole

    cdef int _add_dag_arc(self, node_t tail, node_t head) except -1 nogil:
        cdef Visit* visit = &self.frontiers[FORWARD].visits[head]
        self.dag_arcs = <DagArc*>with_capacity(
            self.arena, self.dag_arcs, self.dag_size, &self.dag_capacity, self.dag_size + 1,
            sizeof(DagArc),
        )
        self.dag_arcs[self.dag_size] = DagArc(visit.distance, visit.label, tail, head)
        self.dag_size += 1
        return 0

    cdef int _one_way(self, node_t goal, Py_ssize_t most) except -1 nogil:
        """Search from the nodes that the forward frontier has seen."""
        raise NotImplementedError

    cdef int _both_ways(self) except -1 nogil:
        """Search from both frontiers, and leave `meeting` on a shortest path, or at -1."""
        raise NotImplementedError

    cdef tuple _joined(self, bint as_first_met):
        # Rounding can give the meeting point a better parent without shortening the whole.
        cdef Visit* ends = self.at_meeting
        cdef node_t before = ends[FORWARD].parent, after = ends[BACKWARD].parent
        cdef int side = FORWARD if as_first_met and self.arcs.weighted else self.meeting_side
        if not as_first_met:
            before = self.frontiers[FORWARD].visits[self.meeting].parent
            after = self.frontiers[BACKWARD].visits[self.meeting].parent
        path = self._path_from(FORWARD, before)
        path.reverse()
        path.append(<object>ends[side].label)
        path += self._path_from(BACKWARD, after)
        return boxed(ends[0].distance + ends[1].distance, ends[0].kind | ends[1].kind), path
