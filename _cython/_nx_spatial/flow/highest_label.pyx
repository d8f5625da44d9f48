"""Maximum flow by highest-label push-relabel, with global relabeling and the gap heuristic
(Cherkassky and Goldberg, 1997), in O(n^2 sqrt(m)) time at worst.

It makes the pushes of networkx's `preflow_push`, so the flow and its rounding are the same. Of the
active nodes with one label, networkx takes the first in a set. So each label has a real set, whose
members hash as the nodes do.
"""

cimport cython
from cpython.object cimport PyObject
from cpython.set cimport PySet_Add, PySet_Discard
from libc.stdint cimport int64_t, uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.cpython_layouts cimport PRIVATE_LAYOUTS
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.set_slots cimport member_at, slot_of, table_of
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.flow.residual cimport Arc, ResidualNetwork, add_flow, spare_kind

from heapq import heappop, heappush

# Where rounding strands excess, networkx fails in one of three places, each with its own error.
cdef str STRANDED = "Rounding left flow that cannot return to the source. Use whole capacities."


cdef struct Vertex:
    double excess
    arc_t current
    node_t before, after  # its neighbors in the list of its level, or -1
    uint8_t kind  # of the excess
    uint8_t active

cdef struct Level:
    node_t first  # in the list of all its nodes, or -1
    node_t active  # the number of its active nodes
    node_t parity  # their exclusive or, which names the node if there is only one


@cython.final
cdef class _Member:
    """Stands for a node in a set."""

    cdef Py_hash_t hashed
    cdef node_t index

    def __hash__(self):
        return self.hashed


@cython.final
cdef class _ActiveSet:
    """A real set, whose first member is found in logarithmic time, amortized.

    An iterator would cross the emptied front of the table each time. Here a large table is crossed
    once, and the slots that are filled behind the scan wait in a heap. Where the table cannot be
    read, an iterator has to cross it, and then reads a batch of members ahead.
    """

    cdef set members
    cdef Py_ssize_t scanned
    cdef list refilled
    cdef list upcoming  # the rest of the batch, in reverse
    cdef Py_ssize_t batch  # its size when it was read, or 0 if a member has been added since

    def __cinit__(self):
        self.members = set()

    cdef int add(self, _Member member) except -1:
        cdef const void* table = table_of(self.members)
        cdef Py_ssize_t slot
        PySet_Add(self.members, member)
        self.batch = 0
        if self.scanned:
            slot = slot_of(self.members, member, member.hashed)
            if slot < 0 or table_of(self.members) != table:
                self.scanned = 0
            elif slot < self.scanned:
                heappush(self.refilled, slot)
        return 0

    cdef int update(self, _ActiveSet other) except -1:
        self.members.update(other.members)
        self.scanned = self.batch = 0
        return 0

    cdef node_t first_by_iterator(self) except -1:
        """The batches double for as long as members are only removed."""
        cdef Py_ssize_t size = len(self.members)
        while self.batch and self.upcoming:
            member = self.upcoming[len(self.upcoming) - 1]
            if member in self.members:
                return (<_Member>member).index
            self.upcoming.pop()
        self.batch, self.upcoming = min(max(2 * self.batch, 1 + (size >> 9)), size), []
        for member in self.members:
            self.upcoming.append(member)
            if len(self.upcoming) == self.batch:
                break
        self.upcoming.reverse()
        return (<_Member>self.upcoming[self.batch - 1]).index

    cdef node_t first_by_slots(self) except -1:
        cdef PyObject* member
        cdef Py_ssize_t slot = self.scanned
        while slot and self.refilled:
            member = member_at(self.members, self.refilled[0])
            if member != NULL:
                return (<_Member>member).index
            heappop(self.refilled)
        while member_at(self.members, slot) == NULL:
            slot += 1
        if slot > 64:  # A shorter scan costs less than the heap.
            if not self.scanned:
                self.refilled = []
            self.scanned = slot
        return (<_Member>member_at(self.members, slot)).index


@cython.final
cdef class _Preflow:
    cdef ResidualNetwork network
    cdef Arena arena
    cdef list nodes, members, sets
    cdef node_t n, source, sink
    cdef node_t ordered  # Labels from this one on are never discharged, and need no set.
    cdef node_t* label
    cdef Vertex* vertices
    cdef Level* levels
    cdef int64_t steps, work

    cdef _ActiveSet set_at(self, node_t label):
        if self.sets[label] is None:
            self.sets[label] = _ActiveSet.__new__(_ActiveSet)
        return <_ActiveSet>self.sets[label]

    cdef int activate(self, node_t v) except -1:
        cdef node_t label = self.label[v]
        cdef _Member member
        self.vertices[v].active = True
        self.levels[label].active += 1
        self.levels[label].parity ^= v
        if label < self.ordered:
            if self.members[v] is None:
                member = _Member.__new__(_Member)
                member.hashed, member.index = hash(self.nodes[v]), v
                self.members[v] = member
            self.set_at(label).add(<_Member>self.members[v])
        return 0

    cdef int deactivate(self, node_t v) except -1:
        cdef node_t label = self.label[v]
        self.vertices[v].active = False
        self.levels[label].active -= 1
        self.levels[label].parity ^= v
        if label < self.ordered:
            PySet_Discard(self.set_at(label).members, self.members[v])
        return 0

    cdef node_t first_active(self, node_t label) except -1:
        """The first member of a level's set."""
        if self.levels[label].active == 1:
            return self.levels[label].parity
        if PRIVATE_LAYOUTS:
            return self.set_at(label).first_by_slots()
        poll_interrupt(&self.steps, self.n >> 4)
        return self.set_at(label).first_by_iterator()

    cdef inline void enlist(self, node_t v, node_t label) noexcept:
        cdef node_t after = self.levels[label].first
        self.label[v], self.levels[label].first = label, v
        self.vertices[v].before, self.vertices[v].after = -1, after
        if after >= 0:
            self.vertices[after].before = v

    cdef int move(self, node_t v, node_t label) except -1:
        """Give a node another label, where it is as active as it was."""
        if label == self.label[v]:
            return 0
        if label >= 2 * self.n:
            raise IndexError(STRANDED)
        cdef Vertex vertex = self.vertices[v]
        if vertex.active:
            self.deactivate(v)
        if vertex.before < 0:
            self.levels[self.label[v]].first = vertex.after
        else:
            self.vertices[vertex.before].after = vertex.after
        if vertex.after >= 0:
            self.vertices[vertex.after].before = vertex.before
        self.enlist(v, label)
        return self.activate(v) if vertex.active else 0

    cdef node_t discharge(self, node_t v, node_t ceiling) except -1:
        """Push until the excess is gone or the label reaches `ceiling`.

        Returns the last label from which it pushed, as active nodes may now lie just below that.
        """
        cdef Vertex* vertex = &self.vertices[v]
        cdef const Arc* arcs = self.network.arcs
        cdef arc_t first = self.network.start[v], end = self.network.start[v + 1]
        cdef arc_t a = vertex.current
        cdef node_t u, label = self.label[v], last = label
        cdef double amount
        cdef int kind
        self.deactivate(v)
        while True:
            u = arcs[a].head
            if self.label[u] + 1 == label and arcs[a].flow < arcs[a].capacity:
                amount, kind = vertex.excess, vertex.kind
                if arcs[a].capacity - arcs[a].flow < amount:
                    amount, kind = arcs[a].capacity - arcs[a].flow, spare_kind(self.network, a)
                add_flow(self.network, a, amount, kind)
                vertex.excess -= amount
                vertex.kind |= kind
                self.vertices[u].excess += amount
                self.vertices[u].kind |= kind
                if not self.vertices[u].active:
                    self.activate(u)
                if vertex.excess == 0:
                    break
            a += 1
            if a < end:
                continue
            label = -1
            for a in range(first, end):
                if arcs[a].flow < arcs[a].capacity and not 0 <= label <= self.label[arcs[a].head]:
                    label = self.label[arcs[a].head]
            if label < 0:
                raise ValueError(STRANDED)
            a, label = first, label + 1
            self.work += end - first
            poll_interrupt(&self.steps, 8 + end - first)
            if label >= ceiling:
                break
            last = label
        vertex.current = a
        self.move(v, label)
        if vertex.excess != 0:
            self.activate(v)
        poll_interrupt(&self.steps, 8)
        return last

    cdef int close_gap(self, node_t gap, node_t top) except -1:
        """No node has the label `gap`, so those above it cannot reach the sink."""
        cdef node_t v, label, beyond = self.n + 1
        for label in range(gap + 1, top + 1):
            while self.levels[label].first >= 0:
                v = self.levels[label].first
                self.levels[label].first = self.vertices[v].after
                self.enlist(v, beyond)
            if self.levels[label].active and beyond < self.ordered:
                self.set_at(beyond).update(self.sets[label])
            self.levels[beyond].active += self.levels[label].active
            self.levels[beyond].parity ^= self.levels[label].parity
            self.levels[label], self.sets[label] = Level(-1, 0, 0), None
        return 0

    cdef node_t relabel_all(self, node_t root) except -1:
        """Label the nodes by their distances to the sink or the source. Returns the top label."""
        cdef const node_t* distance = self.network.distance
        cdef node_t v, i, base = self.label[root], top = base
        cdef node_t count = self.network.search_back(root, False, NULL)
        self.work = 0
        if distance[self.sink] < 0:
            raise KeyError(STRANDED)
        for i in range(1, count):
            v = self.network.queue[i]
            if v != self.source and v != self.sink:
                top = base + distance[v]
                self.move(v, top)
        if root == self.sink:
            for v in range(self.n):
                if distance[v] < 0 and self.label[v] < self.n:
                    self.move(v, self.n + 1)
        return top

    cdef int drain(self, node_t root, node_t label, double period) except -1:
        """Push all excess that can reach the sink or the source there, from `label` down."""
        cdef node_t before, top = label
        cdef bint forward = root == self.sink
        if label <= self.label[root]:
            return 0
        while True:
            if not self.levels[label].active:
                label -= 1
                if label <= self.label[root]:
                    return 0
                continue
            before = label
            label = self.discharge(
                self.first_active(label), self.n - 1 if forward else 2 * self.n + 1
            )
            if self.work >= period:
                label = top = self.relabel_all(root)
            elif forward and self.levels[before].first < 0:
                self.close_gap(before, top)
                label = top = before - 1
            else:
                top = max(top, label)

    cdef node_t fill_source_arcs(self) except -1:
        """Start from the distances that `search_back` has found. Returns the top label."""
        cdef ResidualNetwork network = self.network
        cdef node_t v, top = 0
        cdef arc_t a
        for a in range(network.start[self.source], network.start[self.source + 1]):
            v = network.arcs[a].head
            self.vertices[v].excess = network.arcs[a].capacity
            self.vertices[v].kind = spare_kind(network, a)
            add_flow(network, a, network.arcs[a].capacity, self.vertices[v].kind)
        for v in range(2 * self.n):
            self.levels[v] = Level(-1, 0, 0)
        for v in range(self.n):
            self.vertices[v].current = network.start[v]
            if v == self.source or v == self.sink:
                self.label[v] = self.n if v == self.source else 0
                self.vertices[v].active = True  # So that no push puts it in a set.
                continue
            top = max(top, network.distance[v])
            self.enlist(v, network.distance[v] if network.distance[v] >= 0 else self.n + 1)
            if self.vertices[v].excess > 0:
                self.activate(v)
        return top


def preflow_value(
    ResidualNetwork network not None, list nodes not None, node_t source, node_t sink,
    double period, bint complete,
):
    """Find a maximum preflow in a bounded network, and return its value.

    With `complete`, return the excess to the source, which leaves a flow. All labels are made exact
    whenever relabeling has read `period` arcs.
    """
    network.search_back(sink, False, NULL)
    if network.distance[source] < 0:
        return 0
    cdef node_t n = network.n
    cdef _Preflow preflow = _Preflow.__new__(_Preflow)
    cdef Arena arena = Arena()
    preflow.network, preflow.arena, preflow.nodes = network, arena, nodes
    preflow.n, preflow.source, preflow.sink = n, source, sink
    preflow.ordered = 2 * n if complete else n
    preflow.members, preflow.sets = [None] * n, [None] * preflow.ordered
    preflow.label = <node_t*>arena.empty(n, sizeof(node_t))
    preflow.vertices = <Vertex*>arena.zeros(n, sizeof(Vertex))
    preflow.levels = <Level*>arena.empty(2 * n, sizeof(Level))
    preflow.drain(sink, preflow.fill_source_arcs(), period)
    if complete:
        preflow.drain(source, preflow.relabel_all(source), period)
    return network.number(preflow.vertices[sink].excess, preflow.vertices[sink].kind)
