"""Breadth-first and depth-first searches on a graph's own dicts, in O(n + m) time.

Nothing is read ahead and nothing is numbered. So a search of three nodes costs next to nothing,
and a lazy one sees each edit when networkx would. Moore, 1959; Tarjan, 1972.
"""

cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint64_t

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.bits cimport fibonacci_hash
from _nx_spatial.base.cpython_layouts cimport next_item
from _nx_spatial.base.interrupt cimport poll_interrupt

cdef object END = object()

cpdef enum Report:
    TREE_EDGES, PREORDER, POSTORDER

cdef struct Slot:
    Py_hash_t hashed
    PyObject* node

# Acts as the iterator of a row that is a plain dict, with no object to allocate and collect.
cdef struct Cursor:
    PyObject* node
    PyObject* row  # a dict, or an iterator if `size` is -1
    Py_ssize_t position, size, left


@cython.final
cdef class Search:
    """The nodes that one search has seen, and its place in each row that it has opened.

    ``missing(node)`` makes the error for a node without a row, and `sort` reorders a row.
    The nodes seen are kept with the hashes that rows store, so an arc seldom touches its head.
    """

    cdef object adj, missing, sort
    cdef Arena arena
    cdef list held  # owns all that the slots and cursors point to
    cdef Slot* slots
    cdef Cursor* cursors
    cdef Py_ssize_t seen, opened, capacity
    cdef int bits
    cdef int64_t steps

    def __cinit__(self, adj, missing, sort):
        self.adj, self.missing, self.sort = adj, missing, sort
        self.arena, self.held, self.bits = Arena.__new__(Arena), [], 5
        self.slots = <Slot*>self.arena.zeros(1 << self.bits, sizeof(Slot))

    cdef inline bint _discover(self, PyObject* node, Py_hash_t hashed) except -1:
        """Mark the node as seen, and say whether it is new. `hashed` is -1 if it is not known."""
        cdef uint64_t slot
        if hashed != -1:
            slot = fibonacci_hash(<uint64_t>hashed, 64 - self.bits)
            if self.slots[slot].node == node:
                return False
        return self._insert(<object>node, hashed)

    cdef bint _insert(self, object node, Py_hash_t hashed) except -1:
        if hashed == -1:
            hashed = hash(node)
        cdef uint64_t slot = fibonacci_hash(<uint64_t>hashed, 64 - self.bits)
        cdef PyObject* other
        while self.slots[slot].node != NULL:
            other = self.slots[slot].node
            if self.slots[slot].hashed == hashed:
                if other == <PyObject*>node or <object>other == node:
                    return False
            slot = (slot + 1) & ((1ULL << self.bits) - 1)
        self.held.append(node)
        self.slots[slot] = Slot(hashed, <PyObject*>node)
        self.seen += 1
        if self.seen >> (self.bits - 1):
            self._grow()
        return True

    cdef int _grow(self) except -1:
        cdef int bits = self.bits + (2 if self.bits < 16 else 1)
        cdef Slot* slots = <Slot*>self.arena.zeros(1ULL << bits, sizeof(Slot))
        cdef uint64_t old, slot
        for old in range(1ULL << self.bits):
            if self.slots[old].node != NULL:
                slot = fibonacci_hash(<uint64_t>self.slots[old].hashed, 64 - bits)
                while slots[slot].node != NULL:
                    slot = (slot + 1) & ((1ULL << bits) - 1)
                slots[slot] = self.slots[old]
        self.slots, self.bits = slots, bits
        return 0

    cdef int _open(self, object node) except -1:
        """Add a cursor at the start of a node's row. The node must outlive the cursor."""
        cdef Py_ssize_t size = -1
        try:
            row = self.adj[node]
        except KeyError as error:
            raise self.missing(node) from error
        if self.sort is not None:
            row = iter(self.sort(iter(row)))
        elif type(row) is dict:
            size = len(<dict>row)
        else:
            row = iter(row)
        self.held.append(row)
        self.cursors = <Cursor*>with_capacity(
            self.arena, self.cursors, self.opened, &self.capacity, self.opened + 1, sizeof(Cursor)
        )
        self.cursors[self.opened] = Cursor(<PyObject*>node, <PyObject*>row, 0, size, size)
        self.opened += 1
        return poll_interrupt(&self.steps, 16)

    cdef object _advance(self, Py_ssize_t index):
        """A cursor's next new neighbor, or END."""
        cdef Cursor* cursor = &self.cursors[index]
        cdef PyObject* key
        cdef PyObject* value
        cdef Py_hash_t hashed
        while True:
            poll_interrupt(&self.steps, 2)
            if cursor.size < 0:
                neighbor, hashed = next(<object>cursor.row, END), -1
                if neighbor is END:
                    return END
            else:
                if len(<dict>cursor.row) != cursor.size:
                    raise RuntimeError("dictionary changed size during iteration")
                if not next_item(cursor.row, &cursor.position, &key, &value, &hashed):
                    return END
                if cursor.left == 0:
                    raise RuntimeError("dictionary keys changed during iteration")
                cursor.left -= 1
                neighbor = <object>key
            if self._discover(<PyObject*>neighbor, hashed):
                return neighbor

    def breadth_first(self, source, Py_ssize_t n, depth_limit):
        """Yield the edges of the tree. The search ends once it has seen all `n` nodes."""
        cdef Py_ssize_t head = 0, level_end, depth = 0
        self._insert(source, -1)
        self._open(source)
        while head < self.opened and depth < depth_limit:
            level_end = self.opened
            while head < level_end:
                child = self._advance(head)
                if child is not END:
                    self._open(child)
                    yield <object>self.cursors[head].node, child
                elif self.seen == n:
                    return
                else:
                    head += 1
            depth += 1

    def layers(self, list layer):
        """Yield the nodes at each distance from `layer`. A list is read after it is yielded."""
        cdef list following
        for node in layer:
            self._insert(node, -1)
        while layer:
            yield layer
            following = []
            for node in layer:
                self.opened = 0
                self._open(node)
                child = self._advance(0)
                while child is not END:
                    following.append(child)
                    child = self._advance(0)
            layer = following

    def depth_first(self, roots, depth_limit, int report):
        """Yield what a `Report` asks for, of a search from each root that is still new."""
        for root in roots:
            if not self._insert(root, -1):
                continue
            if report == PREORDER:
                yield root
            self._open(root)
            while self.opened:
                child = self._advance(self.opened - 1)
                parent = <object>self.cursors[self.opened - 1].node
                if child is END:
                    self.opened -= 1
                    if report == POSTORDER:
                        yield parent
                    continue
                if report == TREE_EDGES:
                    yield parent, child
                elif report == PREORDER:
                    yield child
                if self.opened < depth_limit:
                    self._open(child)


def others_reached(adj, source, Py_ssize_t n):
    """The nodes that `source` reaches, without itself, added to the set in breadth-first order."""
    cdef set found = set()
    cdef list queue = [source]
    cdef Py_hash_t source_hash = hash(source)
    cdef int64_t steps = 0
    for node in queue:
        row = adj[node]
        for child in row:
            poll_interrupt(&steps, 4)
            if child is source or (hash(child) == source_hash and source == child):
                continue
            found.add(child)
            if len(found) == len(queue):
                queue.append(child)
        if len(queue) == n:
            break
    return found


def two_coloring(roots, forward, backward):
    """A color, 0 or 1, for each node with an edge, or None if there is an odd cycle.

    `backward` is None for an undirected graph.
    """
    cdef dict colors = {}
    cdef list stack = []
    cdef int64_t steps = 0
    for root in roots:
        if root in colors or len(forward[root]) == 0:
            continue
        colors[root] = 1
        stack.append(root)
        while stack:
            node = stack.pop()
            other = 0 if colors[node] else 1
            if backward is not None and not _paint(backward[node], other, colors, stack, &steps):
                return None
            if not _paint(forward[node], other, colors, stack, &steps):
                return None
    return colors


cdef bint _paint(row, color, dict colors, list stack, int64_t* steps) except -1:
    """Give a color to the nodes of a row that have none. False if one has the other color."""
    cdef Py_ssize_t before
    for neighbor in row:
        poll_interrupt(steps, 4)
        before = len(colors)
        if colors.setdefault(neighbor, color) is not color:
            return False
        if len(colors) > before:
            stack.append(neighbor)
    return True
