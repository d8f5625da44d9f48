"""Breadth-first and depth-first searches on a graph's own dicts, in O(n + m) time.

Nothing is read ahead and nothing is numbered. So a search of three nodes costs next to nothing,
and a lazy one sees each edit when networkx would. Moore, 1959; Tarjan, 1972.
"""

cimport cython
from cpython.dict cimport PyDict_GetItemWithError
from cpython.object cimport PyObject
from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdint cimport int64_t, uint64_t

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.bits cimport fibonacci_hash, prefetch
from _nx_spatial.base.cpython_layouts cimport is_small_int, next_item, small_int, stored_hash
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.bridge.dict_items cimport are_alike, is_exact_str, item_of, size_of
from _nx_spatial.bridge.fetching cimport fetch_contents


cdef extern from "Python.h":
    bint is_exact_dict "PyDict_CheckExact"(PyObject* value)

cdef object END = object()

cpdef enum Report:
    TREE_EDGES, PREORDER, POSTORDER

cdef enum:
    ITERATOR = -1
    BATCH = 16
    CACHED_BITS = 12  # A table of so few bits stays in the cache.
    FETCHED = 48  # the most neighbors of a row that are prefetched
    BITS_PER_SLOT = 128  # The bitset is made once it has at most so many bits for each slot.

cdef struct Slot:
    Py_hash_t hashed
    PyObject* node

# Acts as the iterator of a row that is a plain dict, with no object to allocate and collect.
cdef struct Cursor:
    PyObject* node
    PyObject* row  # a dict, unless `size` is ITERATOR
    Py_ssize_t position, size, left


cdef inline void _fetch_neighbors(PyObject* row) noexcept:
    """Prefetch the first keys of a row, if it is a dict."""
    cdef Py_ssize_t position = 0
    cdef PyObject* key
    cdef PyObject* value
    cdef Py_hash_t hashed
    if is_exact_dict(row):
        while position < FETCHED and next_item(row, &position, &key, &value, &hashed):
            prefetch(key)
            prefetch(<char*>key + 48)


@cython.final
cdef class Search:
    """The nodes that one search has seen, and its place in each row that it has opened.

    ``missing(node)`` makes the error for a node without a row, and `sort` reorders a row.
    Ints from 0 to n are marked in a bitset. Other nodes are kept in a table, with their hashes.
    """

    cdef object adj, missing, sort
    cdef Arena arena
    cdef list held  # owns all that the slots and cursors point to
    cdef Slot* slots
    cdef Cursor* cursors
    cdef uint64_t* marks
    cdef size_t markable
    cdef Py_ssize_t seen, filled, opened, capacity
    cdef int bits
    cdef Py_ssize_t copies  # how often a row named a node by an equal object, as a file's rows do
    cdef int64_t steps

    def __cinit__(self, adj, missing, sort=None):
        self.adj, self.missing, self.sort = adj, missing, sort
        self.arena, self.held = Arena.__new__(Arena), []
        self._resize(5)

    cdef int _resize(self, int bits) except -1:
        cdef Slot* slots = <Slot*>self.arena.zeros(1ULL << bits, sizeof(Slot))
        cdef uint64_t old, slot
        cdef Py_ssize_t n = len(<dict>self.adj) if type(self.adj) is dict else 0
        for old in range(1ULL << self.bits if self.filled else 0):
            if self.slots[old].node != NULL:
                slot = fibonacci_hash(<uint64_t>self.slots[old].hashed, 64 - bits)
                while slots[slot].node != NULL:
                    slot = (slot + 1) & ((1ULL << bits) - 1)
                slots[slot] = self.slots[old]
        self.slots, self.bits = slots, bits
        if self.marks == NULL and n // BITS_PER_SLOT < 1LL << bits:
            self.marks = <uint64_t*>self.arena.zeros(n // 64 + 1, sizeof(uint64_t))
            self.markable = 64 * (n // 64 + 1)
        return 0

    cdef inline bint _is_marked(self, size_t value) noexcept:
        return value < self.markable and self.marks[value >> 6] >> (value & 63) & 1

    cdef inline bint _is_plainly_seen(self, PyObject* node, Py_hash_t hashed) noexcept:
        """A test that runs no Python code, and may miss. `hashed` is -1 if it is not known."""
        if is_small_int(node) and <size_t>small_int(node) < self.markable:
            return self._is_marked(small_int(node))
        if hashed == -1 and is_exact_str(node):
            hashed = stored_hash(node)
        cdef const Slot* slot = &self.slots[fibonacci_hash(<uint64_t>hashed, 64 - self.bits)]
        if slot.node == node:
            return True
        if slot.node == NULL or slot.hashed != hashed or not are_alike(slot.node, node, NULL, NULL):
            return False
        self.copies += 1
        return True

    cdef inline bint _misses_cache(self) noexcept:
        """Whether comparisons often read nodes from a large table."""
        return self.bits > CACHED_BITS and 4 * self.copies > self.seen

    cdef void _fetch_slots(self, PyObject* row, bint contents) noexcept:
        """Prefetch the slots of a row's first neighbors, or the nodes that are in those."""
        cdef Py_ssize_t position = 0
        cdef PyObject* key
        cdef PyObject* value
        cdef Py_hash_t hashed
        cdef const Slot* slot
        if not is_exact_dict(row):
            return
        while position < FETCHED and next_item(row, &position, &key, &value, &hashed):
            if hashed == -1 and is_exact_str(key):
                hashed = stored_hash(key)
            slot = &self.slots[fibonacci_hash(<uint64_t>hashed, 64 - self.bits)]
            prefetch(<const void*>slot.node if contents else <const void*>slot)

    cdef inline void _fetch_queue(self, Py_ssize_t head) noexcept:
        """Prefetch for the rows after `head`: the nearer one is, the more deeply."""
        if head + 8 < self.opened:
            fetch_contents(self.cursors[head + 8].row, 0)
            _fetch_neighbors(self.cursors[head + 4].row)
            if self._misses_cache():
                self._fetch_slots(self.cursors[head + 2].row, False)
                self._fetch_slots(self.cursors[head + 1].row, True)

    cdef bint _discover(self, object node, Py_hash_t hashed) except -1:
        """Mark the node as seen, and say whether it is new."""
        if hashed == -1:
            hashed = hash(node)
        if self._is_marked(hashed) and node == hashed:
            return False
        cdef uint64_t slot = fibonacci_hash(<uint64_t>hashed, 64 - self.bits)
        cdef PyObject* other
        while self.slots[slot].node != NULL:
            other = self.slots[slot].node
            if self.slots[slot].hashed == hashed:
                if other == <PyObject*>node or <object>other == node:
                    return False
            slot = (slot + 1) & ((1ULL << self.bits) - 1)
        self.held.append(node)
        self.seen += 1
        if is_small_int(<PyObject*>node) and <size_t>hashed < self.markable:
            self.marks[hashed >> 6] |= 1ULL << (hashed & 63)
            return True
        self.slots[slot] = Slot(hashed, <PyObject*>node)
        self.filled += 1
        if self.filled >> (self.bits - 1):
            self._resize(self.bits + (2 if self.bits < 16 else 1))
        return True

    cdef int _open(self, object node) except -1:
        """Add a cursor at the start of a node's row. The node must outlive the cursor."""
        cdef Py_ssize_t size = ITERATOR
        cdef PyObject* found = NULL
        if type(self.adj) is dict:
            found = PyDict_GetItemWithError(self.adj, node)
        row = self._row(node) if found == NULL else <object>found
        if self.sort is not None:
            row = iter(self.sort(iter(row)))
        elif type(row) is dict:
            size = size_of(<PyObject*>row)
            fetch_contents(<PyObject*>row, 0)
        else:
            row = iter(row)
        self.held.append(row)
        self.cursors = <Cursor*>with_capacity(
            self.arena, self.cursors, self.opened, &self.capacity, self.opened + 1, sizeof(Cursor)
        )
        self.cursors[self.opened] = Cursor(<PyObject*>node, <PyObject*>row, 0, size, size)
        self.opened += 1
        return poll_interrupt(&self.steps, 16 + 2 * size)

    cdef object _row(self, object node):
        try:
            return self.adj[node]
        except KeyError as error:
            raise self.missing(node) from error

    cdef object _advance(self, Py_ssize_t index):
        """A cursor's next new neighbor, or END."""
        cdef Cursor* cursor = &self.cursors[index]
        cdef PyObject* key
        cdef PyObject* value
        cdef Py_hash_t hashed
        if cursor.size < 0:
            return self._advance_iterator(cursor)
        while size_of(cursor.row) == cursor.size:
            while True:
                if not next_item(cursor.row, &cursor.position, &key, &value, &hashed):
                    return END
                if cursor.left == 0:
                    raise RuntimeError("dictionary keys changed during iteration")
                cursor.left -= 1
                if not self._is_plainly_seen(key, hashed):
                    break
            neighbor = <object>key
            if self._discover(neighbor, hashed):
                return neighbor
        raise RuntimeError("dictionary changed size during iteration")

    cdef object _advance_iterator(self, Cursor* cursor):
        while True:
            poll_interrupt(&self.steps, 4)
            neighbor = next(<object>cursor.row, END)
            if neighbor is END or self._discover(neighbor, -1):
                return neighbor

    def breadth_first(self, source, Py_ssize_t n, depth_limit):
        """Yield the edges of the tree. The search ends once it has seen all `n` nodes."""
        cdef Py_ssize_t head = 0, level_end, depth = 0
        self._discover(source, -1)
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
                    self._fetch_queue(head)
            depth += 1

    cdef list _next_layer(self, list layer):
        cdef list following = []
        cdef Py_ssize_t head
        self.opened = 0
        for node in layer:
            self._open(node)
        for head in range(self.opened):
            self._fetch_queue(head)
            poll_interrupt(&self.steps, 16 + 2 * self.cursors[head].size)
            child = self._advance(head)
            while child is not END:
                following.append(child)
                child = self._advance(head)
        return following

    def layers(self, list layer not None):
        """Yield the nodes at each distance from `layer`. A list is read after it is yielded."""
        for node in layer:
            self._discover(node, -1)
        while layer:
            yield layer
            layer = self._next_layer(layer)

    def layer_at(self, source, distance):
        """The nodes at a distance from `source`."""
        cdef list layer = [source]
        cdef Py_ssize_t hops = 0
        self._discover(source, -1)
        while layer and not hops == distance:
            layer = self._next_layer(layer)
            hops += 1
        return layer

    def depth_first(self, roots, depth_limit, int report):
        """Yield what a `Report` asks for, of a search from each root that is still new."""
        cdef bint is_whole = is_small_int(<PyObject*>depth_limit)
        cdef Py_ssize_t limit = depth_limit if is_whole else PY_SSIZE_T_MAX
        for root in roots:
            if not self._discover(root, -1):
                continue
            if report == PREORDER:
                yield root
            self._open(root)
            while self.opened:
                child = self._advance(self.opened - 1)
                if child is END:
                    self.opened -= 1
                    if report == POSTORDER:
                        yield <object>self.cursors[self.opened].node
                    continue
                if report == TREE_EDGES:
                    yield <object>self.cursors[self.opened - 1].node, child
                elif report == PREORDER:
                    yield child
                if self.opened < limit and (is_whole or self.opened < depth_limit):
                    self._open(child)
                    _fetch_neighbors(self.cursors[self.opened - 1].row)
                    if self._misses_cache():
                        self._fetch_slots(self.cursors[self.opened - 1].row, False)
                        self._fetch_slots(self.cursors[self.opened - 1].row, True)


def runs_by_parent(edges, parent):
    """Yield each parent with a list of its children, starting from `parent`, as it changes."""
    cdef list children = []
    for tail, child in edges:
        if tail is not parent and not tail == parent:
            yield parent, children
            parent, children = tail, []
        children.append(child)
    yield parent, children


def children_by_parent(edges):
    """``{parent: [child, ...]}``, for edges in any order."""
    cdef dict children = {}
    cdef list first = []
    for parent, child in edges:
        (<list>children.setdefault(parent, first)).append(child)
        if first:
            first = []
    return children


def parent_by_child(edges):
    """``{child: parent}``."""
    return {child: parent for parent, child in edges}


def others_reached(adj, source, Py_ssize_t n):
    """The nodes that `source` reaches, without itself, added to the set in breadth-first order.

    A batch of rows goes through each step together, so that their cache misses overlap.
    """
    cdef set found = set()
    cdef list queue = [adj[source]]  # A node waits here until its row takes its place.
    cdef Py_hash_t hashed, source_hash = hash(source)
    cdef Py_ssize_t position, i, head = 0, end, tail = 1
    cdef PyObject* key
    cdef PyObject* value
    cdef int64_t steps = 0
    while head < tail:
        end = min(tail, head + BATCH)
        if end - head > 1:
            for i in range(head, end):
                _fetch_neighbors(item_of(<PyObject*>queue, i))
        for i in range(head, end):
            row = queue[i]
            if type(row) is not dict:
                row = dict.fromkeys(row)
            poll_interrupt(&steps, 4 + 4 * len(<dict>row))
            position = 0
            while next_item(<PyObject*>row, &position, &key, &value, &hashed):
                child = <object>key
                if hashed == -1:
                    hashed = stored_hash(key) if is_exact_str(key) else hash(child)
                if hashed == source_hash and (child is source or source == child):
                    continue
                found.add(child)
                if len(found) == len(queue):
                    queue.append(child)
            if len(queue) >= n:
                return found
        for i in range(tail, len(queue)):
            queue[i] = (<dict>adj)[queue[i]] if type(adj) is dict else adj[queue[i]]
        for i in range(min(tail, end + BATCH), min(len(queue), end + 2 * BATCH)):
            fetch_contents(item_of(<PyObject*>queue, i), 0)
        head, tail = end, len(queue)
    return found
