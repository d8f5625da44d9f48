"""The arcs out of a node, one at a time, from arrays or straight from networkx's dicts.

On dicts, nodes are numbered as they are met and a weight is read when it is asked for, so a search
costs what it explores and nothing can be stale. On arrays it needs no GIL.
"""

cimport cython
from cpython.object cimport PyObject_Hash, PyObject_RichCompareBool, Py_EQ
from cpython.sequence cimport PySequence_Fast_ITEMS

from _nx_spatial.csr cimport Csr, data_of

from _nx_spatial.weights import Declined


@cython.final
cdef class Arcs:
    """Made by `from_dicts` or `from_arrays`. Those on dicts are for one thread at a time."""

    @staticmethod
    def from_dicts(tuple sides, bint directed, WeightReader reader, shown=None, tuple behind=None):
        """`sides` are the successors and the predecessors; without a `reader`, no weights.

        Where they show just the set of nodes `shown` of the dicts `behind`, those are read instead.
        """
        cdef Arcs self = Arcs.__new__(Arcs)
        self.sides, self.directed, self.reader = sides, directed, reader
        self.shown, self.behind = shown, sides if behind is None else behind
        self.weighted = reader is not None
        self.mirrored = not directed and type(self.behind[FORWARD]) is dict
        self.nodes, self.held, self.scratch = [], [], Scratch()
        self.shift = 64 - 6
        self.table = <Known*>self.scratch.zeros(1 << 6, sizeof(Known))
        return self

    @staticmethod
    def from_arrays(Numbering numbering not None, bint directed, list sides):
        """Each side is ``(csr, kinds of its weights or None, label of each arc or None)``."""
        cdef Arcs self = Arcs.__new__(Arcs)
        cdef Csr csr
        cdef list labels
        cdef int side
        self.on_arrays, self.directed, self.numbering = True, directed, numbering
        self.nodes, self.held = numbering.nodes, [sides]
        self.node_objects = PySequence_Fast_ITEMS(self.nodes)
        for side in range(2):
            csr, kinds, labels = sides[min(side, len(sides) - 1)]
            self.weighted = kinds is not None
            self.arrays[side].rows = csr.rows
            if self.weighted:
                self.arrays[side].kinds = <uint8_t*>data_of(kinds)
            if labels is not None:
                self.arrays[side].labels = PySequence_Fast_ITEMS(labels)
        return self

    cdef node_t number(self, object node) except -1:
        """The node's number. On dicts anything hashable gets one, whether in the graph or not."""
        return self.numbering.number(node) if self.on_arrays else self._find(node).number

    cdef Known* _find(self, object node) except NULL:
        cdef Py_hash_t hash = PyObject_Hash(node)
        cdef uint64_t mark = mark_of(<PyObject*>node)
        cdef bint is_its_hash = mark & 1 and hash >= 0 and mark >> 1 == <uint64_t>hash
        cdef Py_ssize_t count = len(self.nodes)
        if 3 * count > 1LL << (64 - self.shift):
            self._grow()
        cdef Py_ssize_t place = _place(self, hash)
        cdef Known* known = &self.table[place]
        while known.used:
            if known.hash == hash and (
                (is_its_hash and known.is_its_hash)
                or PyObject_RichCompareBool(self.nodes[known.number], node, Py_EQ)
            ):
                return known
            place = (place + 1) & (~0ULL >> self.shift)
            known = &self.table[place]
        known.hidden = self.shown is not None and node not in self.shown
        self.nodes.append(node)
        known.hash, known.number, known.used, known.is_its_hash = hash, count, True, is_its_hash
        return known

    cdef int _grow(self) except -1:
        cdef Py_ssize_t size = 1LL << (64 - self.shift), old, place
        cdef Known* before = self.table
        cdef int doublings = 2 if size < 1 << 14 else 1
        self.table = <Known*>self.scratch.zeros(size << doublings, sizeof(Known))
        self.shift -= doublings
        for old in range(size):
            if before[old].used:
                place = _place(self, before[old].hash)
                while self.table[place].used:
                    place = (place + 1) & (~0ULL >> self.shift)
                self.table[place] = before[old]
        return 0

    cdef int _open(self, int side, object node) except -1:
        adj = self.behind[side]
        row = (<dict>adj)[node] if type(adj) is dict else adj[node]
        # A view may list a row that is long for it in the order of its own set.
        if self.shown is not None and 2 * len(self.shown) < len(row):
            row = self.sides[side][node]
        if type(row) is dict:
            self.row, self.items = row, None
        else:
            self.items = iter(row.items() if self.weighted else row)
        return 0

    cdef int _next_item(self) except -1:
        item = next(self.items, None)
        if item is None:
            return 0
        if self.weighted:
            self.label, self.edge = item
        else:
            self.label = item
        return 1

    cdef int _refuse(self, double weight) except -1:
        if weight == -INFINITY:
            raise Declined("a weight is minus infinity")
        raise Declined("the sum of the integer weights is too large for a double")
