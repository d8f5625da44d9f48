"""The Bellman-Ford algorithm (Bellman, 1958) with a FIFO queue, in networkx's order: O(nm) time.

A node is skipped while one of its predecessors is queued, since that one is about to improve it.
A negative cycle shows when a node has been queued n times or sooner, by a heuristic, when an
improvement gets back to the arc at which it began.
"""

cimport cython
from cpython.object cimport PyObject
from libc.math cimport INFINITY, fabs
from libc.stdint cimport int64_t, uint8_t

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport KIND_FLOAT, KIND_INT, MAX_INDEX, arc_t, node_t
from _nx_spatial.bridge.fetching cimport item_of
from _nx_spatial.bridge.lazy_csr cimport BACKWARD, BATCH, FORWARD, LazyCsr, LazyRows
from _nx_spatial.bridge.weights cimport boxed

from _nx_spatial.bridge.weights import Declined


cdef struct BellmanFordState:
    double distance
    PyObject* label     # the object that named it when it was first seen
    PyObject* waiting   # the one that named it when it was queued; NULL outside the queue
    node_t next_seen, next_waiting
    node_t first, last  # its linked list of predecessors, or -1
    node_t tail, head   # the arc at which its latest improvement began
    node_t turns        # how often it was queued
    uint8_t kind, improved

# A predecessor on a shortest known path.
cdef struct PredecessorLink:
    PyObject* label
    node_t node, next

# A link that is still to be followed, from the path's first `depth` nodes.
cdef struct Branch:
    node_t link, depth


@cython.final
cdef class BellmanFord:
    """A finished search, which reads as a `PathTree` does unless it met a `negative_cycle`."""

    cdef readonly bint negative_cycle
    cdef readonly object witness  # the node at which a negative cycle showed
    cdef readonly LazyCsr arcs
    cdef Arena arena
    cdef list sources
    cdef bint heuristic
    cdef BellmanFordState* states
    cdef PredecessorLink* links
    cdef Py_ssize_t capacity, link_count, link_capacity
    cdef node_t start, unused_link
    cdef int64_t steps

    def __init__(
        self, LazyCsr arcs not None, list sources not None, Py_ssize_t n, bint backward=False,
        bint heuristic=True, int offset=0,
    ):
        """`arcs` are weighted, and of a graph of `n` nodes.

        There is at least one source, and each starts at the distance `offset`.
        """
        self.arcs, self.arena, self.sources, self.unused_link = arcs, Arena(), sources, -1
        self.heuristic = heuristic
        cdef BellmanFordState* state
        cdef node_t last = -1, v
        for source in sources:
            v = self._number(source)
            state = &self.states[v]
            if state.label != NULL:
                continue
            state.distance, state.kind = offset, KIND_INT
            state.label = state.waiting = <PyObject*>source
            if last < 0:
                self.start = v
            else:
                self.states[last].next_seen = self.states[last].next_waiting = v
            last = v
        self.negative_cycle = not self._run(BACKWARD if backward else FORWARD, n, last)

    cdef int _grow(self) except -1:
        cdef Py_ssize_t v, capacity = max(self.arcs.node_capacity, len(self.arcs.nodes))
        cdef BellmanFordState unseen
        if capacity > self.capacity:
            unseen = BellmanFordState(INFINITY, NULL, NULL, -1, -1, -1, -1, -1, -1, 0, 0, False)
            self.states = <BellmanFordState*>self.arena.grown(
                self.states, self.capacity, capacity, sizeof(BellmanFordState)
            )
            for v in range(self.capacity, capacity):
                self.states[v] = unseen
            self.capacity = capacity
        return 0

    cdef node_t _number(self, object node) except -1:
        cdef node_t v = self.arcs.number(node)
        self._grow()
        return v

    cdef int _add_predecessor(self, BellmanFordState* state, node_t v, PyObject* label) except -1:
        cdef node_t link = self.unused_link
        if link >= 0:
            self.unused_link = self.links[link].next
        else:
            if self.link_count > MAX_INDEX // 2:
                raise MemoryError("the search has more predecessors than it can number")
            self.links = <PredecessorLink*>with_capacity(
                self.arena, self.links, self.link_count, &self.link_capacity, self.link_count + 1,
                sizeof(PredecessorLink),
            )
            link = self.link_count
            self.link_count += 1
        self.links[link] = PredecessorLink(label, v, -1)
        if state.first < 0:
            state.first = link
        else:
            self.links[state.last].next = link
        state.last = link
        return 0

    cdef bint _is_outdated(self, node_t v) noexcept:
        cdef node_t link = self.states[v].first
        while link >= 0 and self.states[self.links[link].node].waiting == NULL:
            link = self.links[link].next
        return link >= 0

    cdef int _read(self, int direction, node_t v, node_t queued) except -1:
        """Read the row of v, and those of the next few nodes in the queue, from `queued` on."""
        cdef const arc_t* first = self.arcs.sides[direction].first
        cdef node_t batch[BATCH]
        cdef Py_ssize_t count = 1, _
        batch[0] = v
        for _ in range(BATCH - 1):
            if queued < 0:
                break
            batch[count] = queued
            count += first[queued] < 0
            queued = self.states[queued].next_waiting
        self.arcs.read(direction, batch, count, MAX_INDEX - 1, True)
        return self._grow()

    cdef bint _run(self, int direction, Py_ssize_t n, node_t back) except -1:
        """Work off the queue, which ends at `back`, and return whether the distances converge."""
        cdef const LazyRows* side = self.arcs.sides[direction]
        cdef node_t front = self.start, newest = back, v, u
        cdef BellmanFordState here
        cdef BellmanFordState* there
        cdef PyObject* label
        cdef double distance
        cdef arc_t a
        while front >= 0:
            v, here = front, self.states[front]
            front = here.next_waiting
            self.states[v].waiting, self.states[v].next_waiting = NULL, -1
            if self._is_outdated(v):
                continue
            if side.first[v] < 0:
                self._read(direction, v, front)
            poll_interrupt(&self.steps, 4 * (side.last[v] - side.first[v]) + 8)
            for a in range(side.first[v], side.last[v]):
                u, distance = side.target[a], here.distance + side.weight[a]
                there = &self.states[u]
                if not distance < there.distance:
                    if distance == there.distance and there.label != NULL:
                        self._add_predecessor(there, v, here.waiting)
                    continue
                label = side.label[a] if side.label else item_of(<PyObject*>self.arcs.nodes, u)
                if self.heuristic and (u == self.states[v].tail or u == self.states[v].head):
                    self._add_predecessor(there, v, here.waiting)
                    self.witness = <object>label
                    return False
                if there.improved and self.links[there.first].node == v:  # v did so last time too.
                    there.tail, there.head = self.states[v].tail, self.states[v].head
                else:
                    there.tail, there.head = v, u
                if there.waiting == NULL:
                    there.waiting = label
                    if front < 0:
                        front = u
                    else:
                        self.states[back].next_waiting = u
                    back = u
                    there.turns += 1
                    if there.turns == n:
                        self.witness = <object>label
                        return False
                if there.label == NULL:
                    there.label, self.states[newest].next_seen, newest = label, u, u
                there.distance, there.kind, there.improved = distance, here.kind | side.kind[a], 1
                if not there.kind & KIND_FLOAT and fabs(distance) >= 2.0 ** 53:
                    raise Declined("a sum of integer weights is too large for a double")
                if there.first >= 0:
                    self.links[there.last].next, self.unused_link = self.unused_link, there.first
                    there.first = -1
                self._add_predecessor(there, v, here.waiting)
        return True

    def lengths(self):
        """``{node: distance}``, in the order of discovery."""
        cdef dict lengths = {}
        cdef node_t v = self.start
        cdef BellmanFordState* state
        while v >= 0:
            state = &self.states[v]
            lengths[<object>state.label] = boxed(state.distance, state.kind)
            v = state.next_seen
        return lengths

    def predecessors(self):
        """``{node: the nodes before it on shortest known paths}``, in the same order."""
        cdef dict predecessors = {}
        cdef list tails
        cdef node_t v = self.start, link
        while v >= 0:
            tails, link = [], self.states[v].first
            while link >= 0:
                tails.append(<object>self.links[link].label)
                link = self.links[link].next
            predecessors[<object>self.states[v].label] = tails
            poll_interrupt(&self.steps, 16)
            v = self.states[v].next_seen
        return predecessors

    def traced_cycle(self):
        """A closed walk along predecessors through the `witness`, or None if there is none.

        It is the first that a depth-first search finds, which tries the latest predecessor first.
        """
        cdef node_t witness = self._number(self.witness), v = witness, link
        cdef uint8_t* seen = <uint8_t*>self.arena.zeros(self.capacity, 1)
        cdef Branch* stack = <Branch*>self.arena.empty(self.link_count, sizeof(Branch))
        cdef Py_ssize_t height = 0
        cdef list path = [self.witness]
        while True:
            poll_interrupt(&self.steps, 4)
            seen[v], link = True, self.states[v].first
            while link >= 0:
                if self.links[link].node == witness:
                    path.append(self.witness)
                    path.reverse()
                    return path
                stack[height] = Branch(link, len(path))
                height += 1
                link = self.links[link].next
            while seen[v]:
                if not height:
                    return None
                height -= 1
                link = stack[height].link
                v = self.links[link].node
            if stack[height].depth < len(path):
                del path[stack[height].depth:]
            path.append(<object>self.links[link].label)

    def paths(self, bint toward_source=False):
        """``{node: path}`` from the only source, in the same order."""
        cdef dict paths = {}
        cdef node_t v = self.start
        while v >= 0:
            node = <object>self.states[v].label
            paths[node] = self._path(v, node, toward_source)
            v = self.states[v].next_seen
        return paths

    def length_to(self, node):
        """The node's distance, or None if it was not reached."""
        cdef node_t v = self._number(node)
        cdef BellmanFordState* state = &self.states[v]
        return None if state.label == NULL else boxed(state.distance, state.kind)

    def path_to(self, node):
        """The path to a node that was reached."""
        return self._path(self._number(node), node, False)

    cdef list _path(self, node_t v, object node, bint toward_source):
        cdef list path = [node]
        cdef PredecessorLink* link
        while v != self.start:
            if self.states[v].first < 0:
                raise KeyError(node)
            if len(path) > self.capacity:
                raise Declined("rounding gives a cycle a negative length")
            link = &self.links[self.states[v].first]
            path.append(<object>link.label)
            v = link.node
        poll_interrupt(&self.steps, 4 * len(path))
        if not toward_source:
            path.reverse()
        return path
