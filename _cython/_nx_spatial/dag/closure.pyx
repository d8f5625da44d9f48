"""Transitive closures, in O(n m) time, and the antichains that a closure defines.

A row's order shows how its nodes were found, so bitsets would not do. Any graph takes a
breadth-first search from each node. In a DAG a node unites the rows of its children, and skips a
child that an earlier one reaches (Goralcikova and Koubek, 1979).
"""

cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.cpython_layouts cimport next_item
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.bridge.lazy_csr cimport FORWARD, LazyCsr, LazyRows
from _nx_spatial.bridge.node_index cimport NodeIndex, number_of
from _nx_spatial.structure.row_queue cimport read_graph


@cython.final
cdef class Reach:
    """Breadth-first searches in a graph that is read once. A source is an index into `nodes`."""

    cdef LazyCsr arcs
    cdef Arena arena
    cdef node_t n
    cdef int64_t* found_in  # the last search that found each node
    cdef arc_t* entering  # the arc to each node of a search, in the order of finding
    cdef int64_t searches, steps

    def __cinit__(self, LazyCsr arcs not None, nodes):
        self.arcs, self.arena, self.n = arcs, Arena(), read_graph(arcs, nodes)
        self.found_in = <int64_t*>self.arena.zeros(self.n, sizeof(int64_t))
        self.entering = <arc_t*>self.arena.empty(self.n, sizeof(arc_t))

    cpdef Py_ssize_t count(self, node_t source, bint cycles) except -1:
        """How many nodes the source reaches. With `cycles` it counts too, if it lies on one."""
        cdef const LazyRows* rows = self.arcs.sides[FORWARD]
        cdef node_t v = source, head = 0, tail = 0
        cdef int64_t search = self.searches + 1
        cdef arc_t a
        if not 0 <= source < self.n:
            raise IndexError(source)
        self.searches, self.found_in[source] = search, 0 if cycles else search
        while True:
            poll_interrupt(&self.steps, 1 + rows.last[v] - rows.first[v])
            for a in range(rows.first[v], rows.last[v]):
                if self.found_in[rows.target[a]] != search:
                    self.found_in[rows.target[a]], self.entering[tail] = search, a
                    tail += 1
            if head == tail or tail == self.n - (not cycles):
                return tail
            v = rows.target[self.entering[head]]
            head += 1

    def reached(self, node_t source, bint cycles):
        """The nodes that `count` counts, in the order of finding."""
        cdef Py_ssize_t i, count = self.count(source, cycles)
        cdef list nodes = []
        for i in range(count):
            nodes.append(<object>self.arcs.sides[FORWARD].label[self.entering[i]])
        return nodes


@cython.final
cdef class Closure:
    """Adds arcs to the dicts of a graph. Without `predecessors` they have no attribute dicts."""

    cdef dict successors, predecessors
    cdef bint multigraph
    cdef NodeIndex node_index
    cdef Arena arena
    cdef int64_t* marks
    cdef uint8_t* is_closed  # whether a node's row is known to have all its descendants
    cdef int64_t rounds, steps

    def __cinit__(self, dict successors not None, dict predecessors, bint multigraph):
        self.successors, self.predecessors, self.multigraph = successors, predecessors, multigraph
        self.node_index, self.arena = NodeIndex(list(successors)), Arena()
        self.marks = <int64_t*>self.arena.zeros(self.node_index.count, sizeof(int64_t))
        self.is_closed = <uint8_t*>self.arena.zeros(self.node_index.count, 1)

    cpdef int link(self, tail, heads) except -1:
        """Add an arc from `tail` to each of `heads` that has none from it."""
        cdef dict row = self.successors[tail]
        edge = None
        for head in heads:
            poll_interrupt(&self.steps, 32)
            if self.predecessors is None:
                row[head] = None
                continue
            if edge is None:
                edge = {0: {}} if self.multigraph else {}
            if row.setdefault(head, edge) is edge:
                (<dict?>self.predecessors[head])[tail] = edge
                edge = None
        return 0

    cdef inline node_t _number(self, node) except -1:
        cdef node_t v = number_of(self.node_index, <PyObject*>node)
        if v < 0:
            raise KeyError(node)
        return v

    def link_grandchildren(self, node):
        """Add arcs to the nodes two steps away, in the order of a set of them."""
        # A mark of `found` is on a node that needs no arc; one of `covered` needs no scan either.
        self.rounds += 2
        cdef int64_t found = self.rounds, covered = found + 1, mark
        cdef node_t v = self._number(node), w
        cdef list children = list(self.successors[node])
        cdef set grandchildren = set()
        cdef bint closed = True
        cdef dict row
        cdef Py_ssize_t position
        cdef PyObject* key
        cdef PyObject* value
        cdef Py_hash_t hashed
        self.marks[v] = found
        for child in children:
            self.marks[self._number(child)] = found
        for child in children:
            w = self._number(child)
            closed &= self.is_closed[w]
            if self.marks[w] == covered:
                continue
            mark = covered if self.is_closed[w] else found
            row, position = self.successors[child], 0
            poll_interrupt(&self.steps, 4 * len(row))
            while next_item(<PyObject*>row, &position, &key, &value, &hashed):
                head = <object>key
                w = self._number(head)
                if self.marks[w] < found:
                    grandchildren.add(head)
                self.marks[w] = max(self.marks[w], mark)
        self.is_closed[v] = closed
        self.link(node, grandchildren)


def list_antichains(dict closure not None, list order not None):
    """Yield the lists of nodes with no arc among them, by backtracking from the end of `order`.

    A list is read after it is yielded.
    """
    cdef list antichain = [], candidates = order, stack = [], later
    cdef dict row
    cdef Py_ssize_t i, j
    cdef int64_t steps = 0
    while True:
        yield antichain
        if candidates:
            # Each entry has an antichain, the nodes that can join it, and those yet to be tried.
            stack.append((antichain[:], candidates, candidates[:]))
        if not stack:
            return
        antichain, later, candidates = stack[len(stack) - 1]
        node = candidates.pop()
        i = len(candidates)
        if i == 0:
            stack.pop()
        antichain, candidates = antichain + [node], []
        poll_interrupt(&steps, 8 * (len(later) - i))
        if i + 1 < len(later):
            row = closure[node]
            for j in range(i + 1, len(later)):
                other = later[j]
                if other not in row and node not in <dict?>closure[other]:
                    candidates.append(other)
