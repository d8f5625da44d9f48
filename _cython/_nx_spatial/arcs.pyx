"""The arcs that a search follows: a graph's arrays, or arrays that grow as its dicts are read.

On dicts, nodes are numbered as they are met and a row is read when it is asked for, so a search
costs what it explores and nothing can be stale. Reading is a chase of pointers (row, neighbour,
edge, weight), so several rows are read together, one link at a time, while the next is prefetched.
"""

cimport cython
from cpython.dict cimport PyDict_GetItemWithError, PyDict_Next
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.object cimport Py_EQ, PyObject_Hash, PyObject_RichCompareBool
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
        self._grow_nodes()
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
                if PyObject_RichCompareBool(self.nodes[v], node, Py_EQ):
                    return v
            place = (place + 1) & (~0ULL >> self.shift)
        return self._add(<PyObject*>node, code, place)

    cdef inline node_t _add(self, PyObject* node, uint64_t code, Py_ssize_t place) except -1:
        cdef node_t v = len(self.nodes)
        if v == self.node_room:
            raise MemoryError("there is no room for another node")
        self.nodes.append(<object>node)
        self.table[place], self.codes[v] = v + 1, code
        if v + 1 == self.node_room:
            self._grow_nodes()
        return v

    cdef int _grow_nodes(self) except -1:
        cdef Py_ssize_t count = len(self.nodes), place, v
        cdef Py_ssize_t room = 16 if not count else count * (8 if count < 8192 else 2)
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

    cdef int _grow_arcs(self, Side* store, Py_ssize_t count) except -1:
        """Make room for a batch of `count` arcs."""
        cdef Py_ssize_t side = store - &self.stores[0], room = self.arc_count[side] + count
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

    cdef dict _row(self, int side, object node, Py_ssize_t limit):
        """A plain dict that starts as the node's row does, and is all of it or over `limit` long."""
        adj = self.behind[side]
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

        for i in range(count):
            self.rows[i] = self._row(side, self.nodes[nodes[i]], limit)
            prefetch(<PyObject*>self.rows[i])
        for i in range(count):
            size = size_of(<PyObject*>self.rows[i])
            if i and (total + size > BATCH_ARCS or not whole):
                count = i
                break
            if not i and size > limit:
                size, whole = limit, False
            total += size
            _prefetch_items(<PyObject*>self.rows[i])
        self._grow_arcs(store, total)

        # From here labels and edges are borrowed: no Python code may run before `_secure`.
        cdef Py_ssize_t start = self.arc_count[store - &self.stores[0]], a = 0
        cdef PyObject** labels = store.label + start
        cdef PyObject** edges = self.edges
        cdef Py_ssize_t ends[BATCH]
        for i in range(count):
            row, position = <PyObject*>self.rows[i], 0
            ends[i] = min(a + size_of(row), total)
            while a < ends[i]:
                PyDict_Next(<object>row, &position, &labels[a], &edges[a])
                prefetch(labels[a])
                if self.weighted:
                    prefetch(edges[a])
                a += 1
        cdef Py_ssize_t odd = 0
        if self.weighted:
            odd = self._weigh_plain(store.weight + start, store.kind + start, total)
        if odd:
            self._secure(labels, total, True)
            self._weigh_rest(store.weight + start, store.kind + start, total)
        if self.integer_total >= 2.0 ** 53:
            raise Declined("the sum of the integer weights is too large for a double")
        self._number_all(labels, store.target + start, total, keep)

        for i in range(count):
            store.first[nodes[i]] = start + (ends[i - 1] if i else 0)
            store.last[nodes[i]] = start + ends[i]
            self.batch[i] = nodes[i]
        self.batch_size = count
        if keep and whole:
            self.arc_count[store - &self.stores[0]] += total
        else:
            self.passing = store
        return whole

    cdef int _secure(self, PyObject** labels, Py_ssize_t count, bint keep) except -1:
        """Take references to what the batch has borrowed. With `keep`, labels are held for good."""
        cdef Py_ssize_t a
        if not self.secured:
            self.secured = True
            for a in range(count):
                (self.held if keep else self.borrowed).append(<object>labels[a])
                if self.weighted:
                    self.borrowed.append(<object>self.edges[a])
        return 0

    cdef int _number_all(
        self, PyObject** labels, node_t* targets, Py_ssize_t count, bint keep
    ) except -1:
        cdef Py_ssize_t a, place
        cdef uint64_t mark
        cdef node_t v
        for a in range(count):
            mark = mark_of(labels[a])
            if _is_its_code(mark):
                place = _place(mark, self.shift)
                v = self.table[place] - 1
                while v >= 0 and self.codes[v] >> 1 != mark >> 1:
                    place = (place + 1) & (~0ULL >> self.shift)
                    v = self.table[place] - 1
                if v < 0:
                    v = self._add(labels[a], mark, place)
                if self.codes[v] == mark:
                    targets[a], labels[a] = v, <PyObject*>self.nodes[v]
                    continue
            self._secure(labels, count, keep)
            targets[a] = self.number(<object>labels[a])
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
                    PyDict_Next(<object>data[a], &position, NULL, &values[a])
                    prefetch(values[a])
            data = values
            for a in range(count):
                _prefetch_items(data[a])
        for a in range(count):
            value = <PyObject*>None
            if is_exact_dict(data[a]):
                value = PyDict_GetItemWithError(<object>data[a], self.reader.name)
                if value == NULL:
                    value = <PyObject*>self.reader.default
                prefetch(value)
            values[a] = value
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


cdef dict _shown_part(dict row, object shown, Py_ssize_t limit):
    cdef dict part = {}
    for node, edge in row.items():
        if node in shown:
            part[node] = edge
            if len(part) > limit:
                break
    return part
