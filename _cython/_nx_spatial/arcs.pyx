"""The arcs that a search follows: a graph's arrays, or arrays that grow as its dicts are read.

On dicts, nodes are numbered as they are met and a row is read when it is asked for, so a search
costs what it explores and nothing can be stale. Reading is a chase of pointers (row, neighbour,
edge, weight), so several rows are read together, one link at a time, while the next is prefetched.
"""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.object cimport Py_EQ, PyObject_Hash
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.math cimport INFINITY, fabs
from libc.string cimport memset

from _nx_spatial.bits cimport prefetch
from _nx_spatial.csr cimport Csr, data_of
from _nx_spatial.numbering cimport is_small_int, mark_of, small_int
from _nx_spatial.typedefs cimport KIND_FLOAT, KIND_INT, KIND_NUMPY, MAX_INDEX
from _nx_spatial.weights cimport float_value, is_exact_dict, is_exact_float, read_weight

import sys
from itertools import islice

from numpy import float64

from _nx_spatial.weights import Declined


cdef extern from "Python.h":
    """
    #define keys_of(dict) ((const char*)((PyDictObject*)(dict))->ma_keys)
    """
    const char* keys_of(PyObject* dict)
    Py_ssize_t size_of "PyDict_GET_SIZE"(PyObject* dict)
    void* type_of "Py_TYPE"(PyObject* value)
    # With bare pointers Cython counts no references, which would stall the loops that use these.
    PyObject* item_of "PyList_GET_ITEM"(PyObject* items, Py_ssize_t place)
    Py_ssize_t length_of "PyList_GET_SIZE"(PyObject* items)
    int append "PyList_Append"(PyObject* items, PyObject* item) except -1
    int put "PyList_SetItem"(PyObject* items, Py_ssize_t place, PyObject* item) except -1
    int are_equal "PyObject_RichCompareBool"(PyObject* a, PyObject* b, int comparison) except -1
    bint next_item "PyDict_Next"(PyObject* dict, Py_ssize_t* at, PyObject** key, PyObject** value)
    PyObject* look_up "PyDict_GetItemWithError"(PyObject* dict, PyObject* key) except? NULL
    PyObject* owned "Py_NewRef"(PyObject* item)

cdef enum:
    BATCH_ARCS = 256  # Rows are added to a batch only up to this many arcs.
    UNREAD = 255      # in place of a weight's kind

cdef uint64_t HASH_MODULUS = sys.hash_info.modulus
cdef object numpy_float = float64


cdef int _resize(void* pointer, size_t count, size_t size) except -1:
    cdef void* block = PyMem_Realloc((<void**>pointer)[0], count * size)
    if block == NULL:
        raise MemoryError(f"cannot allocate {count:,} items of {size} bytes")
    (<void**>pointer)[0] = block
    return 0


cdef inline void _prefetch_items(PyObject* mapping) noexcept:
    if is_exact_dict(mapping):
        prefetch(keys_of(mapping))
        prefetch(keys_of(mapping) + 64)
        if size_of(mapping) > 2:
            prefetch(keys_of(mapping) + 128)


# A node's code is twice its hash, plus one if it is an int that equals its hash: two odd codes are
# equal just when the nodes are.
cdef inline Py_ssize_t _place(uint64_t code, int shift) noexcept:
    return ((code >> 1) * 0x9E3779B97F4A7C15ULL) >> shift


cdef inline bint _is_its_code(uint64_t mark) noexcept:
    return mark & 1 and mark >> 1 < HASH_MODULUS


cdef inline bint _alike(PyObject* a, PyObject* b) noexcept:
    """Whether one of two equal nodes can stand for the other."""
    return a == b or type_of(a) == type_of(b) == <void*>str


@cython.final
cdef class Arcs:
    """Made by `from_dicts` or `from_arrays`. Those on dicts are for one thread at a time."""

    def __dealloc__(self):
        cdef Side store
        if self.on_arrays:
            return
        for store in self.stores:
            PyMem_Free(store.first)
            PyMem_Free(store.last)
            PyMem_Free(store.target)
            PyMem_Free(store.weight)
            PyMem_Free(store.kind)
            PyMem_Free(store.label)
        PyMem_Free(self.table)
        PyMem_Free(self.codes)
        PyMem_Free(self.edges)

    @staticmethod
    def from_dicts(tuple sides, bint directed, WeightReader reader, shown=None, tuple behind=None):
        """`sides` are the successors and the predecessors; without a `reader`, no weights.

        Only the set of nodes `shown` counts, if given. `behind` are dicts that the sides filter.
        """
        cdef Arcs self = Arcs.__new__(Arcs)
        self.adjacencies, self.directed, self.reader = sides, directed, reader
        self.shown, self.behind = shown, sides if behind is None else behind
        self.weighted = reader is not None
        self.sides[FORWARD], self.sides[BACKWARD] = &self.stores[0], &self.stores[directed]
        self.nodes, self.held, self.borrowed, self.rows = [], [], [], [None] * BATCH
        self.indexed, self.name_place = [None, None], -1
        self._grow_nodes(16)
        return self

    @staticmethod
    def from_arrays(Numbering numbering not None, bint directed, list sides):
        """Each side is ``(csr, kinds of its weights or None, label of each arc or None)``."""
        cdef Arcs self = Arcs.__new__(Arcs)
        cdef Side* store
        cdef Csr csr
        cdef list labels
        cdef int side
        self.on_arrays, self.directed, self.numbering = True, directed, numbering
        self.nodes, self.held = numbering.nodes, sides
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

    cdef node_t number(self, object node) except -1:
        """The node's number. On dicts anything hashable gets one, whether in the graph or not."""
        if self.on_arrays:
            return self.numbering.number(node)
        cdef uint64_t code = <uint64_t>PyObject_Hash(node) << 1
        code |= _is_its_code(mark_of(<PyObject*>node))
        cdef Py_ssize_t place = _place(code, self.shift)
        cdef node_t v
        while self.table[place]:
            v = self.table[place] - 1
            if self.codes[v] >> 1 == code >> 1:
                if are_equal(item_of(<PyObject*>self.nodes, v), <PyObject*>node, Py_EQ):
                    return v
            place = (place + 1) & (~0ULL >> self.shift)
        return self._add(<PyObject*>node, code, place)

    cdef inline node_t _add(self, PyObject* node, uint64_t code, Py_ssize_t place) except -1:
        cdef node_t v = length_of(<PyObject*>self.nodes)
        if v == self.node_room:
            raise MemoryError("there is no room for another node")
        append(<PyObject*>self.nodes, node)
        self.table[place], self.codes[v] = v + 1, code
        if v + 1 == self.node_room:
            self._grow_nodes(self.node_room * (8 if v < 8000 else 2))
        return v

    cdef int _grow_nodes(self, Py_ssize_t room) except -1:
        cdef Py_ssize_t count = len(self.nodes), place, v
        cdef int side, bits = 2
        while 1LL << bits < 4 * room:
            bits += 1
        for side in range(1 + self.directed):
            _resize(&self.stores[side].first, room, sizeof(arc_t))
            _resize(&self.stores[side].last, room, sizeof(arc_t))
            memset(self.stores[side].first + count, 0xFF, (room - count) * sizeof(arc_t))
        _resize(&self.codes, room, sizeof(uint64_t))
        _resize(&self.table, 1LL << bits, sizeof(node_t))
        memset(self.table, 0, sizeof(node_t) << bits)
        self.shift, self.node_room = 64 - bits, room
        for v in range(count):
            place = _place(self.codes[v], self.shift)
            while self.table[place]:
                place = (place + 1) & (~0ULL >> self.shift)
            self.table[place] = v + 1
        return 0

    cdef int _grow_arcs(self, int side, Py_ssize_t count) except -1:
        """Make room for a batch of `count` arcs."""
        cdef Side* store = self.sides[side]
        cdef Py_ssize_t room = self.arc_count[side] + count
        if room >= MAX_INDEX:
            raise OverflowError(f"a graph can have at most {MAX_INDEX - 1:,} arcs")
        if room > self.arc_room[side]:
            room = max(room, 32, self.arc_room[side] * (8 if room < 16384 else 2))
            _resize(&store.target, room, sizeof(node_t))
            _resize(&store.label, room, sizeof(PyObject*))
            if self.weighted:
                _resize(&store.weight, room, sizeof(double))
                _resize(&store.kind, room, sizeof(uint8_t))
            self.arc_room[side] = room
        if count > self.batch_room:
            _resize(&self.edges, 4 * count, sizeof(PyObject*))
            self.values, self.batch_room = self.edges + 2 * count, 2 * count
        return 0

    cdef int _index_rows(self, int side) except -1:
        """Find the rows of all int nodes in one pass, which is cheaper than a lookup for each."""
        cdef dict adj = self.behind[side]
        cdef Py_ssize_t position = 0, most = len(self.nodes) + len(adj)
        cdef list rows = [None] * most
        cdef PyObject *node
        cdef PyObject *row
        cdef node_t v
        if most >= self.node_room:
            self._grow_nodes(most + 1)
        while next_item(<PyObject*>adj, &position, &node, &row):
            v = _number_int(self, node)
            if v >= 0:
                put(<PyObject*>rows, v, owned(row))
            elif not mark_of(node) & 1:
                break
        self.indexed[side] = rows
        return 0

    cdef dict _row(self, int side, node_t v, Py_ssize_t limit):
        """A plain dict that starts as the row of v does, and is all of it or over `limit` long."""
        adj, node = self.behind[side], self.nodes[v]
        row = (<dict>adj)[node] if type(adj) is dict else adj[node]
        if self.shown is not None:
            # The view of a multigraph lists a row that is long for it in an order of its own.
            if type(row) is not dict or 2 * len(self.shown) < len(row):
                row = self.adjacencies[side][node]
            if type(row) is dict:
                return _shown_part(row, self.shown, limit)
        if type(row) is dict:
            return <dict>row
        return dict(row.items()) if self.weighted else dict.fromkeys(islice(row, limit + 1))

    cdef int read(
        self, int side, const node_t* nodes, Py_ssize_t count, Py_ssize_t limit, bint keep
    ) except -1:
        """Read the row of the first of at most BATCH nodes, and of the next ones while it is cheap.

        Returns whether the first row is whole; if not, its first `limit` arcs are read. Such a row,
        and all rows without `keep`, last only until the next call.
        """
        side &= self.directed
        cdef Side* store = self.sides[side]
        cdef Py_ssize_t i, position, size, total = 0
        cdef bint whole = True
        cdef PyObject* row
        if self.passing != NULL:
            for i in range(self.batch_size):
                self.passing.first[self.batch[i]] = -1
        if self.secured:
            self.borrowed.clear()
        self.passing, self.secured, self.batch_size = NULL, False, 0
        if self.shown is not None or type(self.behind[side]) is not dict:
            count = 1
        elif self.indexed[side] is None and self.rows_read > 16 + (
            len(<dict>self.behind[side]) >> (4 if self.weighted else 3)
        ):
            self._index_rows(side)

        cdef PyObject* indexed = item_of(<PyObject*>self.indexed, side)
        cdef Py_ssize_t known = 0 if indexed == <PyObject*>None else length_of(indexed)
        cdef PyObject* rows[BATCH]
        for i in range(count):
            rows[i] = item_of(indexed, nodes[i]) if nodes[i] < known else <PyObject*>None
            if not is_exact_dict(rows[i]):
                self.rows[i] = self._row(side, nodes[i], limit)
                rows[i] = item_of(<PyObject*>self.rows, i)
        for i in range(count):
            size = size_of(rows[i])
            if i and (total + size > BATCH_ARCS or not whole):
                count = i
                break
            if not i and size > limit:
                size, whole = limit, False
            total += size
            _prefetch_items(rows[i])
        self._grow_arcs(side, total)

        # From here labels and edges are borrowed: no Python code may run before `_secure`.
        cdef Py_ssize_t start = self.arc_count[side], a = 0
        cdef PyObject** labels = store.label + start
        cdef PyObject** edges = self.edges
        cdef Py_ssize_t ends[BATCH]
        for i in range(count):
            row, position = rows[i], 0
            ends[i] = min(a + size_of(row), total)
            while a < ends[i]:
                next_item(row, &position, &labels[a], &edges[a])
                prefetch(labels[a])
                if self.weighted:
                    prefetch(edges[a])
                a += 1
        cdef Py_ssize_t odd = 0
        if self.weighted:
            odd = self._weigh_plain(store.weight + start, store.kind + start, total)
        if odd:
            self._secure(labels, total)
            self._weigh_rest(store.weight + start, store.kind + start, total)
        if self.integer_total >= 2.0 ** 53:
            raise Declined("the sum of the integer weights is too large for a double")
        self._number_all(labels, store.target + start, total)

        for i in range(count):
            store.first[nodes[i]] = start + (ends[i - 1] if i else 0)
            store.last[nodes[i]] = start + ends[i]
            self.batch[i] = nodes[i]
        self.batch_size = count
        self.rows_read += count
        if keep and whole:
            self.arc_count[side] += total
        else:
            self.passing = store
        return whole

    cdef int _secure(self, PyObject** labels, Py_ssize_t count) except -1:
        """Take references to what the batch has borrowed."""
        cdef Py_ssize_t a
        if not self.secured:
            self.secured = True
            for a in range(count):
                append(<PyObject*>self.borrowed, labels[a])
                if self.weighted:
                    append(<PyObject*>self.borrowed, self.edges[a])
        return 0

    cdef int _number_all(self, PyObject** labels, node_t* targets, Py_ssize_t count) except -1:
        """Number the labels, and see to it that each, or an object just like it, stays alive."""
        cdef Py_ssize_t a
        cdef node_t v
        for a in range(count):
            targets[a] = v = _number_int(self, labels[a])
            if v < 0:
                self._secure(labels, count)
                targets[a] = v = self.number(<object>labels[a])
                if not _alike(labels[a], item_of(<PyObject*>self.nodes, v)):
                    append(<PyObject*>self.held, labels[a])
                    continue
            labels[a] = item_of(<PyObject*>self.nodes, v)
        return 0

    cdef int _learn_name(self, PyObject* data) except -1:
        cdef Py_ssize_t position = 0, before = 0
        cdef PyObject* key
        self.name, self.name_place = self.reader.name, 0
        while is_exact_dict(data) and next_item(data, &position, &key, NULL):
            if type(<object>key) is str and type(self.name) is str and <object>key == self.name:
                self.name, self.name_place, self.name_credit = <object>key, before, 16
                break
            before = position
        return 0

    cdef Py_ssize_t _weigh_plain(self, double* weights, uint8_t* kinds, Py_ssize_t count) except -1:
        """Read the weights that need no Python code. Returns how many are left UNREAD."""
        cdef PyObject** values = self.values
        cdef PyObject** data = self.edges
        cdef PyObject* value
        cdef Py_ssize_t a, position, odd = 0
        for a in range(count):
            _prefetch_items(data[a])
        if self.reader.multigraph:
            for a in range(count):
                values[a], position = <PyObject*>None, 0
                if is_exact_dict(data[a]) and size_of(data[a]) == 1:
                    next_item(data[a], &position, NULL, &values[a])
                    prefetch(values[a])
            data = values
            for a in range(count):
                _prefetch_items(data[a])
        if count and self.name_place < 0:
            self._learn_name(data[0])
        cdef Py_ssize_t credit = self.name_credit
        cdef PyObject* name = <PyObject*>self.name
        cdef PyObject* key
        for a in range(count):
            value, position = <PyObject*>None, self.name_place
            if not is_exact_dict(data[a]):
                pass
            elif credit > 0 and next_item(data[a], &position, &key, &value) and key == name:
                credit += 1
            else:
                credit -= 4
                value = look_up(data[a], name)
                if value == NULL:
                    value = <PyObject*>self.reader.default
            prefetch(value)
            values[a] = value
        self.name_credit = credit
        for a in range(count):
            value = values[a]
            if is_exact_float(value) or type_of(value) == <void*>numpy_float:
                weights[a] = float_value(value)
                kinds[a] = KIND_FLOAT if is_exact_float(value) else KIND_FLOAT | KIND_NUMPY
                if weights[a] > -INFINITY:
                    continue
            elif is_small_int(value):
                weights[a], kinds[a] = small_int(value), KIND_INT
                self.integer_total += fabs(weights[a])
                continue
            kinds[a] = UNREAD
            odd += 1
        return odd

    cdef int _weigh_rest(self, double* weights, uint8_t* kinds, Py_ssize_t count) except -1:
        cdef Py_ssize_t a
        for a in range(count):
            if kinds[a] == UNREAD:
                kinds[a] = read_weight(self.reader, self.edges[a], &weights[a])
                if weights[a] == -INFINITY:
                    raise Declined("a weight is minus infinity")
                if not kinds[a] & KIND_FLOAT:
                    self.integer_total += fabs(weights[a])
        return 0


cdef inline node_t _number_int(Arcs arcs, PyObject* node) except -2:
    """As `Arcs.number`, but -1 unless it is all a matter of plain ints. Runs no Python code."""
    cdef uint64_t mark = mark_of(node)
    if not _is_its_code(mark):
        return -1
    cdef Py_ssize_t place = _place(mark, arcs.shift)
    cdef node_t v = arcs.table[place] - 1
    while v >= 0:
        if arcs.codes[v] >> 1 == mark >> 1:
            return v if arcs.codes[v] == mark else -1
        place = (place + 1) & (~0ULL >> arcs.shift)
        v = arcs.table[place] - 1
    return arcs._add(node, mark, place)


cdef dict _shown_part(dict row, object shown, Py_ssize_t limit):
    cdef dict part = {}
    for node, edge in row.items():
        if node in shown:
            part[node] = edge
            if len(part) > limit:
                break
    return part
