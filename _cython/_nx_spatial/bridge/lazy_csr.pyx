"""Compressed rows for a search: a graph's arrays, or arrays that grow as its dicts are read.

On dicts, nodes are numbered as they are seen and a row is read when it is asked for, so the time is
linear in what a search explores and nothing can be stale. Reading follows a chain of pointers (row,
neighbor, edge), so several rows are read together, one link at a time, with prefetching.
"""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.object cimport Py_EQ
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.string cimport memset

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport fibonacci_hash, prefetch
from _nx_spatial.base.cpython_layouts cimport is_int_equal_to_hash, next_item, stored_hash
from _nx_spatial.base.typedefs cimport MAX_INDEX
from _nx_spatial.bridge.batch_weights cimport BATCH_ARCS
from _nx_spatial.bridge.dict_items cimport are_alike, is_exact_str, item_of, prefetch_items, size_of
from _nx_spatial.bridge.view_adjacency cimport ViewAdjacency
from _nx_spatial.bridge.weights cimport WeightReader, is_exact_dict
from _nx_spatial.graph.csr cimport Csr

from itertools import islice

from numpy import float64, int64


cdef extern from "Python.h":
    Py_ssize_t length_of "PyList_GET_SIZE"(PyObject* items)
    PyObject* item_of_tuple "PyTuple_GET_ITEM"(PyObject* items, Py_ssize_t index)
    int append "PyList_Append"(PyObject* items, PyObject* item) except -1
    int put "PyList_SetItem"(PyObject* items, Py_ssize_t index, PyObject* item) except -1
    int are_equal "PyObject_RichCompareBool"(PyObject* a, PyObject* b, int comparison) except -1
    PyObject* owned "Py_NewRef"(PyObject* item)

cdef void* numpy_float = <void*>float64
cdef void* numpy_int = <void*>int64


cdef int _resize(void* pointer, size_t count, size_t size) except -1:
    cdef void* block = PyMem_Realloc((<void**>pointer)[0], count * size)
    if block == NULL:
        raise MemoryError(f"cannot allocate {count:,} items of {size} bytes")
    (<void**>pointer)[0] = block
    return 0


# A node's code is twice its hash, plus one if it is an int that equals its hash: two odd codes are
# equal just when the nodes are.
cdef inline Py_ssize_t _first_slot(uint64_t code, int shift) noexcept:
    return fibonacci_hash(code >> 1, shift)


@cython.final
cdef class LazyCsr:
    """Made by `from_dicts` or `from_arrays`. Those on dicts are for one thread at a time."""

    def __dealloc__(self):
        cdef LazyRows store
        if self.on_arrays:
            return
        for store in self.stores:
            PyMem_Free(store.first)
            PyMem_Free(store.last)
            PyMem_Free(store.target)
            PyMem_Free(store.weight)
            PyMem_Free(store.kind)
            PyMem_Free(store.label)
        PyMem_Free(self.positions[FORWARD])
        PyMem_Free(self.positions[BACKWARD])
        PyMem_Free(self.table)
        PyMem_Free(self.codes)
        PyMem_Free(self.edges)

    @staticmethod
    def from_dicts(tuple sides, bint directed, WeightReader reader):
        """`sides` give the successors and the predecessors; without a `reader`, no weights."""
        cdef LazyCsr self = LazyCsr.__new__(LazyCsr)
        self.adjacencies, self.directed = sides, directed
        if reader is not None:
            self.weighted = True
            self.batch_reader = BatchWeightReader.__new__(BatchWeightReader, reader)
        self.sides[FORWARD], self.sides[BACKWARD] = &self.stores[0], &self.stores[directed]
        self.nodes, self.held, self.borrowed, self.rows = [], [], [], [None] * BATCH
        self.indexed = [None, None]
        self._grow_nodes(16)
        return self

    @staticmethod
    def from_arrays(NodeIndex node_index not None, bint directed, list sides):
        """Each side is ``(csr, kinds of its weights or None, label of each arc or None)``."""
        cdef LazyCsr self = LazyCsr.__new__(LazyCsr)
        cdef LazyRows* store
        cdef Csr csr
        cdef list labels
        cdef int side
        self.on_arrays, self.directed, self.node_index = True, directed, node_index
        self.nodes, self.held = node_index.nodes, sides
        for side in range(2):
            csr, kinds, labels = sides[min(side, len(sides) - 1)]
            store = self.sides[side] = &self.stores[side]
            store.first, store.last = <arc_t*>csr.rows.start, <arc_t*>csr.rows.start + 1
            store.target, store.weight = <node_t*>csr.rows.target, <double*>csr.rows.weight
            self.weighted = kinds is not None
            if self.weighted:
                store.kind = <uint8_t*>data_of(kinds)
            if labels is not None:
                store.label = PySequence_Fast_ITEMS(labels)
        return self

    def with_backward(self, LazyCsr backward not None):
        """These arrays, with those of the reversed graph, whose nodes are numbered alike."""
        if not (self.on_arrays and backward.on_arrays and len(self.nodes) == len(backward.nodes)):
            raise ValueError("both sides must be arrays of the same nodes")
        return LazyCsr.from_arrays(self.node_index, self.directed, [self.held[0], backward.held[0]])

    @property
    def arcs_read(self):
        """The number of arcs that were read from dicts and kept."""
        return self.arc_count[FORWARD] + self.arc_count[BACKWARD]

    cdef node_t number(self, object node) except -1:
        """The node's number. On dicts anything hashable gets one, whether in the graph or not."""
        if self.on_arrays:
            return self.node_index.number(node)
        cdef uint64_t code = <uint64_t>hash(node) << 1 | is_int_equal_to_hash(<PyObject*>node)
        cdef Py_ssize_t slot = _first_slot(code, self.shift)
        cdef node_t v
        while self.table[slot]:
            v = self.table[slot] - 1
            if self.codes[v] >> 1 == code >> 1:
                if are_equal(item_of(<PyObject*>self.nodes, v), <PyObject*>node, Py_EQ):
                    return v
            slot = (slot + 1) & (~0ULL >> self.shift)
        return self._add(<PyObject*>node, code, slot)

    cdef inline node_t _add(self, PyObject* node, uint64_t code, Py_ssize_t slot) except -1:
        cdef node_t v = length_of(<PyObject*>self.nodes)
        if v == self.node_capacity:
            raise MemoryError("the table of nodes could not grow")
        append(<PyObject*>self.nodes, node)
        self.table[slot], self.codes[v] = v + 1, code
        if v + 1 == self.node_capacity:
            self._grow_nodes(self.node_capacity * (8 if v < 8000 else 2))
        return v

    cdef int _grow_nodes(self, Py_ssize_t capacity) except -1:
        cdef Py_ssize_t count = len(self.nodes), slot, v
        cdef int side, bits = 2
        while 1LL << bits < 4 * capacity:
            bits += 1
        for side in range(1 + self.directed):
            _resize(&self.stores[side].first, capacity, sizeof(arc_t))
            _resize(&self.stores[side].last, capacity, sizeof(arc_t))
            memset(self.stores[side].first + count, 0xFF, (capacity - count) * sizeof(arc_t))
        _resize(&self.codes, capacity, sizeof(uint64_t))
        _resize(&self.table, 1LL << bits, sizeof(node_t))
        memset(self.table, 0, sizeof(node_t) << bits)
        self.shift, self.node_capacity = 64 - bits, capacity
        for v in range(count):
            slot = _first_slot(self.codes[v], self.shift)
            while self.table[slot]:
                slot = (slot + 1) & (~0ULL >> self.shift)
            self.table[slot] = v + 1
        return 0

    cdef int _grow_arcs(self, int side, Py_ssize_t count) except -1:
        """Extend the arrays for a batch of `count` arcs."""
        cdef LazyRows* store = self.sides[side]
        cdef Py_ssize_t capacity = self.arc_count[side] + count
        if capacity >= MAX_INDEX:
            raise OverflowError(f"a graph can have at most {MAX_INDEX - 1:,} arcs")
        if capacity > self.arc_capacity[side]:
            capacity = max(capacity, 32, self.arc_capacity[side] * (8 if capacity < 16384 else 2))
            _resize(&store.target, capacity, sizeof(node_t))
            _resize(&store.label, capacity, sizeof(PyObject*))
            if self.weighted:
                _resize(&store.weight, capacity, sizeof(double))
                _resize(&store.kind, capacity, sizeof(uint8_t))
            self.arc_capacity[side] = capacity
        if count > self.batch_capacity:
            self.batch_capacity = capacity = max(2 * count, 16)
            _resize(&self.edges, 2 * capacity, sizeof(PyObject*))
            self.hashes = <Py_hash_t*>(self.edges + capacity)
        return 0

    cdef int _index_rows(self, int side) except -1:
        """Find the rows of all nodes in one pass, which is cheaper than a lookup for each."""
        cdef dict adj = self.adjacencies[side]
        cdef Py_ssize_t position = 0, before = 0, most = len(self.nodes) + len(adj)
        cdef list rows = [None] * most
        cdef PyObject *node
        cdef PyObject *row
        cdef Py_hash_t hashed
        cdef node_t v
        if most >= self.node_capacity:
            self._grow_nodes(most + 1)
        _resize(&self.positions[side], most, sizeof(Py_ssize_t))
        while next_item(<PyObject*>adj, &position, &node, &row, &hashed):
            v = _number_plain(self, node, hashed)
            if v >= 0:
                put(<PyObject*>rows, v, owned(row))
                self.positions[side][v] = before
            before = position
        self.indexed[side] = rows
        return 0

    cdef inline PyObject* _indexed_row(self, int side, node_t v) noexcept:
        """The row that `_index_rows` found for v, or None if there is none or it was replaced."""
        cdef PyObject* indexed = item_of(<PyObject*>self.indexed, side)
        if indexed == <PyObject*>None or v >= length_of(indexed):
            return <PyObject*>None
        cdef PyObject* row = item_of(indexed, v)
        if row == <PyObject*>None or not self.may_be_edited:
            return row
        cdef PyObject* adj = item_of_tuple(<PyObject*>self.adjacencies, side)
        cdef Py_ssize_t position = self.positions[side][v]
        cdef PyObject *node
        cdef PyObject *current
        cdef Py_hash_t hashed
        if next_item(adj, &position, &node, &current, &hashed) and current == row:
            return row
        return <PyObject*>None

    cdef bint is_unchanged(self, node_t v) except -1:
        """Whether the forward row of v, which was read from a plain dict, has the same neighbors.

        This is cheaper than reading it again, since the search need not wait for what it loads.
        """
        cdef const LazyRows* store = self.sides[FORWARD]
        cdef PyObject* row = self._indexed_row(FORWARD, v)
        if row == <PyObject*>None:
            current = (<dict>self.adjacencies[FORWARD]).get(self.nodes[v])
            row = <PyObject*>current
        if not is_exact_dict(row) or size_of(row) != store.last[v] - store.first[v]:
            return False
        cdef PyObject* indexed = item_of(<PyObject*>self.indexed, FORWARD)
        cdef Py_ssize_t known = 0 if indexed == <PyObject*>None else length_of(indexed)
        cdef Py_ssize_t position = 0, a, u
        cdef PyObject *label
        cdef PyObject *edge
        cdef Py_hash_t hashed
        for a in range(store.first[v], store.last[v]):
            next_item(row, &position, &label, &edge, &hashed)
            u = store.target[a]
            if u < known:
                prefetch(item_of(indexed, u))
                prefetch(&self.positions[FORWARD][u])
            if label == store.label[a]:
                continue
            if store.label[a] != item_of(<PyObject*>self.nodes, u):
                return False
            if self.codes[u] == <uint64_t>hashed << 1 | 1 and is_int_equal_to_hash(label):
                continue
            if _probe(self, label, hashed) != u:
                return False
        return True

    cdef dict _row(self, int side, node_t v, Py_ssize_t limit):
        """A plain dict that starts as the row of v does, and is all of it or over `limit` long."""
        adj, node = self.adjacencies[side], self.nodes[v]
        if type(adj) is ViewAdjacency:
            return (<ViewAdjacency>adj).start_of(node, limit)
        row = (<dict>adj)[node] if type(adj) is dict else adj[node]
        if type(row) is dict:
            return <dict>row
        return dict(row.items()) if self.weighted else dict.fromkeys(islice(row, limit + 1))

    cdef int read(
        self, int side, const node_t* nodes, Py_ssize_t count, Py_ssize_t limit, bint keep
    ) except -1:
        """Read the row of the first of at most BATCH nodes, and of the next ones while it is cheap.

        Returns whether the first row is complete; if not, its first `limit` arcs are read. Such a
        row, and all rows without `keep`, last only until the next call.
        """
        side &= self.directed
        cdef LazyRows* store = self.sides[side]
        cdef Py_ssize_t i, position, size, total = 0
        cdef bint complete = True
        cdef PyObject* row
        if self.transient != NULL:
            for i in range(self.batch_size):
                self.transient.first[self.batch[i]] = -1
        if self.owns_batch:
            self.borrowed.clear()
        self.transient, self.owns_batch, self.batch_size = NULL, False, 0
        if type(self.adjacencies[side]) is not dict:
            count = 1
        elif self.indexed[side] is None and self.rows_read > 2 + (
            len(<dict>self.adjacencies[side]) >> (4 if self.weighted else 3)
        ):
            self._index_rows(side)

        cdef PyObject* rows[BATCH]
        for i in range(count):
            rows[i] = self._indexed_row(side, nodes[i])
            prefetch(rows[i])
        for i in range(count):
            if not is_exact_dict(rows[i]):
                if i and self.may_be_edited and self.nodes[nodes[i]] not in self.adjacencies[side]:
                    count = i  # The node was removed, so the search will not get to it.
                    break
                # A later row that is cut short is too long to be taken.
                self.rows[i] = self._row(side, nodes[i], BATCH_ARCS if i else limit)
                rows[i] = item_of(<PyObject*>self.rows, i)
        for i in range(count):
            size = size_of(rows[i])
            if i and (total + size > BATCH_ARCS or not complete):
                count = i
                break
            if not i and size > limit:
                size, complete = limit, False
            total += size
            prefetch_items(rows[i])
        self._grow_arcs(side, total)

        # From here labels and edges are borrowed: no Python code may run before `_own_batch`.
        cdef Py_ssize_t start = self.arc_count[side], a = 0
        cdef PyObject** labels = store.label + start
        cdef PyObject** edges = self.edges
        cdef Py_hash_t* hashes = self.hashes
        cdef Py_ssize_t ends[BATCH]
        for i in range(count):
            row, position = rows[i], 0
            ends[i] = min(a + size_of(row), total)
            while a < ends[i]:
                next_item(row, &position, &labels[a], &edges[a], &hashes[a])
                prefetch(labels[a])
                prefetch(edges[a])
                a += 1
        if self.weighted:
            if not self.batch_reader.plain(edges, store.weight + start, store.kind + start, total):
                self._own_batch(labels, total)
                self.batch_reader.rest(edges, store.weight + start, store.kind + start, total)
        self._number_all(labels, store.target + start, total)

        for i in range(count):
            store.first[nodes[i]] = start + (ends[i - 1] if i else 0)
            store.last[nodes[i]] = start + ends[i]
            self.batch[i] = nodes[i]
        self.batch_size = count
        self.rows_read += count
        if keep and complete:
            self.arc_count[side] += total
        else:
            self.transient = store
        return complete

    cdef int _own_batch(self, PyObject** labels, Py_ssize_t count) except -1:
        """Take references to what the batch has borrowed."""
        cdef Py_ssize_t a
        if not self.owns_batch:
            self.owns_batch = True
            for a in range(count):
                append(<PyObject*>self.borrowed, labels[a])
                if self.weighted:
                    append(<PyObject*>self.borrowed, self.edges[a])
        return 0

    cdef int _number_all(self, PyObject** labels, node_t* targets, Py_ssize_t count) except -1:
        """Number the labels, and keep alive each of them or an object that can stand for it."""
        cdef Py_ssize_t a
        cdef node_t v
        for a in range(count):
            targets[a] = v = _number_plain(self, labels[a], self.hashes[a])
            if v >= 0:
                labels[a] = item_of(<PyObject*>self.nodes, v)
            else:
                self._own_batch(labels, count)
                targets[a] = self.number(<object>labels[a])
                append(<PyObject*>self.held, labels[a])
        return 0


cdef inline node_t _number_plain(LazyCsr arcs, PyObject* node, Py_hash_t hashed) except -2:
    """As `LazyCsr.number`, given the hash that a dict has stored for the node, or -1.

    Runs no Python code. Returns -1 if that would be needed, or if the node's number is that of an
    object which cannot stand for it.
    """
    cdef uint64_t code = <uint64_t>hashed << 1 | 1
    cdef node_t v = arcs.table[_first_slot(code, arcs.shift)] - 1
    if v >= 0 and arcs.codes[v] == code and is_int_equal_to_hash(node):
        return v
    return _probe(arcs, node, hashed)


cdef node_t _probe(LazyCsr arcs, PyObject* node, Py_hash_t hashed) except -2:
    if is_exact_str(node):
        hashed = stored_hash(node)
    elif hashed == -1 and is_int_equal_to_hash(node):
        hashed = hash(<object>node)
    if hashed == -1:
        return -1
    cdef uint64_t code = <uint64_t>hashed << 1 | is_int_equal_to_hash(node)
    cdef Py_ssize_t slot = _first_slot(code, arcs.shift)
    cdef node_t v = arcs.table[slot] - 1
    while v >= 0:
        if arcs.codes[v] == code and (
            code & 1 or are_alike(node, item_of(<PyObject*>arcs.nodes, v), numpy_float, numpy_int)
        ):
            return v
        if arcs.codes[v] >> 1 == code >> 1:
            return -1
        slot = (slot + 1) & (~0ULL >> arcs.shift)
        v = arcs.table[slot] - 1
    return arcs._add(node, code, slot)
