"""Lists the cycles that continue a given path, by depth-first search in one component.

Simple cycles are Johnson's (1975), each in O(n + m) time, or under a bound Gupta and Suzumura's
(2021). Chordless ones follow Dias, Castonguay, Longo and Jradi (2013), with no bound on the delay.
The components are private dicts of rows, in which an arc's value is its index in `labels`.
"""

cimport cython
from cpython.object cimport PyObject
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.lists cimport items_of, new_list, owned
from _nx_spatial.base.typedefs cimport MAX_INDEX, arc_t, node_t
from _nx_spatial.bridge.lazy_csr cimport BACKWARD, FORWARD, LazyCsr, LazyRows


def simple_rows(nodes, adj, bint symmetric, set left_out not None, list labels not None):
    """The rows that adding the arcs out of `nodes` to an empty graph gives, but for loops.

    Arcs that touch a node which is `left_out` are skipped. `labels` gains the head of each arc.
    """
    cdef dict rows = {}, row, other
    cdef int64_t steps = 0
    for node in nodes:
        if left_out and node in left_out:
            continue
        row = rows.get(node)
        for neighbor in adj[node]:
            poll_interrupt(&steps, 16)
            if neighbor is node or neighbor == node or (left_out and neighbor in left_out):
                continue
            if row is None:
                row = rows[node] = {}
            elif neighbor in row:
                continue
            other = rows.get(neighbor)
            if other is None:
                other = rows[neighbor] = {}
            row[neighbor] = len(labels)
            labels.append(neighbor)
            if symmetric:
                other[node] = len(labels)
                labels.append(node)
    return rows


def induced_rows(dict rows not None, set members not None, list labels not None):
    """The rows of the subgraph on `members`. Those that lose no arc are shared with `rows`.

    A hub's row takes time by the number of members, since the hub may lie in many components.
    """
    cdef dict induced = {}, row
    cdef int64_t steps = 0
    for node in members:
        row = rows[node]
        poll_interrupt(&steps, 8 + 4 * min(len(row), len(members)))
        if len(row) > 4 * len(members):
            row = {labels[a]: a for a in sorted([row[u] for u in members if u in row])}
        else:
            for neighbor in row:
                if neighbor not in members:
                    row = {u: a for u, a in row.items() if u in members}
                    break
        induced[node] = row
    return induced


cdef struct Frame:
    PyObject* label
    node_t node
    arc_t cursor
    bint closed  # A cycle was found beyond this node.

cdef struct NodeState:
    double lock     # The node may be entered while the path has fewer nodes than this.
    arc_t waiting   # the first of the arcs into it from nodes that were dead ends, plus one
    node_t touches  # For chordless cycles: how many nodes of the path, but the first, it adjoins.
    bint on_path, adjoins_start

# An arc whose tail waits for its head to be unlocked.
cdef struct Wait:
    node_t tail  # -1 if it does not wait
    arc_t next   # plus one


@cython.final
cdef class CycleSearch:
    """A search of a component of `n` nodes, for cycles of at most `bound` nodes.

    For chordless cycles, the backward rows of `arcs` hold the edges that would be chords.
    """

    cdef LazyCsr arcs
    cdef Arena arena
    cdef NodeState* states
    cdef Frame* frames
    cdef Wait* waits
    cdef node_t* queue
    cdef Py_ssize_t n, height, wait_count, wait_capacity
    cdef double bound
    cdef bint chordless
    cdef list stem
    cdef int64_t steps

    def __cinit__(self, LazyCsr arcs not None, Py_ssize_t n, double bound, bint chordless):
        cdef Py_ssize_t v
        self.arcs, self.n, self.bound, self.chordless = arcs, n, bound, chordless
        self.arena = Arena()
        self.states = <NodeState*>self.arena.empty(n, sizeof(NodeState))
        self.frames = <Frame*>self.arena.empty(n + 3, sizeof(Frame))
        self.queue = <node_t*>self.arena.empty(n, sizeof(node_t))
        for v in range(n):
            self.states[v] = NodeState(bound, 0, 0, False, False)

    def continuing(self, list stem not None):
        """Make this the iterator of the cycles that start with the path `stem`, and return it.

        Chordless cycles have stems of three nodes, and may be given another once they are used up.
        """
        cdef node_t v
        self.stem = stem
        for node in stem:
            v = self.arcs.number(node)
            self._check()
            self._push(v, <PyObject*>node)
            self.states[v].lock = 0
        return self

    def __iter__(self):
        return self

    def __next__(self):
        cdef Py_ssize_t length = self._next_chordless() if self.chordless else self._next_simple()
        cdef Py_ssize_t i
        if not length:
            raise StopIteration
        cdef list cycle = new_list(length)
        cdef PyObject** items = items_of(cycle)
        for i in range(length):
            items[i] = owned(self.frames[i].label)
        poll_interrupt(&self.steps, 16 + length)
        return cycle

    cdef int _check(self) except -1:
        if len(self.arcs.nodes) > self.n:
            raise RuntimeError("a node's hash or equality changed during the search")
        return 0

    cdef inline int _read(self, int side, node_t v) except -1:
        cdef const LazyRows* rows = self.arcs.sides[side]
        if rows.first[v] < 0:
            self.arcs.read(side, &v, 1, MAX_INDEX - 1, True)
            self._check()
        return poll_interrupt(&self.steps, 4 + rows.last[v] - rows.first[v])

    cdef inline int _push(self, node_t v, PyObject* label) except -1:
        self._read(FORWARD, v)
        if self.chordless:
            self._read(BACKWARD, v)
            self._touch(v, 1)
        self.frames[self.height] = Frame(label, v, self.arcs.sides[FORWARD].first[v], False)
        self.height += 1
        self.states[v].on_path = True
        return 0

    cdef inline node_t _pop(self) noexcept:
        self.height -= 1
        cdef node_t v = self.frames[self.height].node
        self.states[v].on_path = False
        if self.chordless:
            self._touch(v, -1)
        return v

    cdef Py_ssize_t _next_simple(self) except -1:
        """Find the next cycle and return its length, or 0 if there is none."""
        cdef const LazyRows* rows = self.arcs.sides[FORWARD]
        cdef Py_ssize_t floor = len(self.stem)
        cdef Frame* frame
        cdef node_t u
        cdef arc_t a
        while self.height >= floor:
            frame = &self.frames[self.height - 1]
            for a in range(frame.cursor, rows.last[frame.node]):
                u = rows.target[a]
                if u == self.frames[0].node:
                    frame.cursor, frame.closed = a + 1, True
                    return self.height
                if self.height < self.states[u].lock and not self.states[u].on_path:
                    frame.cursor = a + 1
                    self._push(u, rows.label[a])
                    self.states[u].lock = self.height if self.bound < INFINITY else 0
                    break
            else:
                u = self._pop()
                if self.height < floor:
                    break
                if frame.closed:
                    self.frames[self.height - 1].closed = True
                    self._unlock(u)
                else:
                    self._wait(u)
        return 0

    cdef int _wait(self, node_t v) except -1:
        """Leave the dead end v locked until one of its successors is unlocked."""
        cdef const LazyRows* rows = self.arcs.sides[FORWARD]
        cdef NodeState* head
        cdef arc_t a
        self.waits = <Wait*>with_capacity(
            self.arena, self.waits, self.wait_count, &self.wait_capacity, rows.last[v], sizeof(Wait)
        )
        while self.wait_count < rows.last[v]:
            self.waits[self.wait_count].tail = -1
            self.wait_count += 1
        for a in range(rows.first[v], rows.last[v]):
            if self.waits[a].tail < 0:
                head = &self.states[rows.target[a]]
                self.waits[a], head.waiting = Wait(v, head.waiting), a + 1
        return 0

    cdef int _unlock(self, node_t v) except -1:
        """Unlock v fully, and the nodes that wait for it by one less for each arc between."""
        cdef node_t front = 0, back = 1
        cdef NodeState* state
        cdef NodeState* tail
        cdef Wait* wait
        cdef arc_t link
        if not self.states[v].lock < self.bound:
            return 0
        self.queue[0], self.states[v].lock = v, self.bound
        while front < back:
            state = &self.states[self.queue[front]]
            front += 1
            link = state.waiting
            while link:
                wait = &self.waits[link - 1]
                tail, link = &self.states[wait.tail], wait.next
                if tail.lock < state.lock - 1 and not tail.on_path:
                    self.queue[back], tail.lock = wait.tail, state.lock - 1
                    back += 1
                if self.bound == INFINITY:  # Under a bound, the head may be unlocked further.
                    wait.tail, state.waiting = -1, 0
        return poll_interrupt(&self.steps, 4 * <int64_t>back)

    cdef void _touch(self, node_t v, int change) noexcept:
        """Tell the neighbors of v that it joins or leaves the path, as its last node."""
        cdef const LazyRows* chords = self.arcs.sides[BACKWARD]
        cdef node_t u
        for u in chords.target[chords.first[v]:chords.last[v]]:
            if self.height:
                self.states[u].touches += change
            else:
                self.states[u].adjoins_start = change > 0

    cdef bint _leads_to_start(self, node_t v) except -1:
        cdef const LazyRows* rows = self.arcs.sides[FORWARD]
        cdef node_t u
        self._read(FORWARD, v)
        for u in rows.target[rows.first[v]:rows.last[v]]:
            if u == self.frames[0].node:
                return True
        return False

    cdef Py_ssize_t _next_chordless(self) except -1:
        """As `_next_simple`. The cycle's last node stands in the frame after the path's."""
        cdef const LazyRows* rows = self.arcs.sides[FORWARD]
        cdef Frame* frame
        cdef node_t u
        cdef arc_t a
        while self.height:
            frame = &self.frames[self.height - 1]
            if not (3 <= self.height < self.bound and frame.cursor < rows.last[frame.node]):
                self._pop()
                continue
            a, u = frame.cursor, rows.target[frame.cursor]
            frame.cursor += 1
            if self.states[u].touches != 1 or self.states[u].on_path:
                continue
            if not self.states[u].adjoins_start:
                self._push(u, rows.label[a])
            elif self._leads_to_start(u):
                self.frames[self.height].label = rows.label[a]
                return self.height + 1
        return 0
