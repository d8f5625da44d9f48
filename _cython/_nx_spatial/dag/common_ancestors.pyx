"""Lowest common ancestors, read from the graph's own rows as the pairs are asked for.

In a tree it is Tarjan's offline algorithm (1979), in nearly constant time for a pair. In a DAG a
pair can have several, and a descent through the set of common ancestors picks one, in O(n + m).
"""

cimport cython
from cpython.dict cimport PyDict_GetItemWithError
from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcmp

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.bits cimport fibonacci_hash
from _nx_spatial.base.cpython_layouts cimport next_item
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.base.union_find cimport find_root, new_singletons, unite
from _nx_spatial.bridge.node_index cimport NodeIndex, number_of
from _nx_spatial.bridge.watching cimport edits_so_far, watch_one


cdef enum:
    MEMO_BITS = 10
    SKEW = 24  # how many times larger than the other a lineage can be, and be worth marking


@cython.final
cdef class Lineage:
    """A node and its ancestors. `labels` lists the set, and `numbers` has their indices or NULL."""

    cdef set members
    cdef list labels
    cdef node_t* numbers


@cython.final
cdef class Descent:
    """Finds a lowest common ancestor by going down from the first item of a set intersection.

    Making that set is most of the work. Python adds to it in the order of the smaller operand, so
    pairs with the same common ancestors in the same order share one first item, which is cached.
    So is the end of the descent from it, while dict watchers report no edit.
    ``ancestors(node)`` gives a new set, and ``missing(node)`` the error for a node without a row.
    """

    cdef object successors, ancestors, missing
    cdef dict lineages
    cdef Arena arena
    cdef NodeIndex index  # None until enough pairs have been asked for
    cdef Lineage marked
    cdef list sequences  # the cache's keys, as the bytes of `sequence`
    cdef node_t* firsts  # the cache's values, as positions in `sequence`
    cdef list ends  # where the descent from each ended, or None if it must be made again
    cdef uint64_t* edits  # `edits_so_far` before that descent
    cdef bint watched  # whether every dict that a descent has read is watched
    cdef node_t* sequence  # the common ancestors, in order
    cdef node_t* positions  # theirs in the smaller lineage
    cdef int64_t* in_marked
    cdef int64_t* in_common
    cdef int64_t markings, pairs, steps

    def __cinit__(self, successors, ancestors, missing):
        self.successors, self.ancestors, self.missing = successors, ancestors, missing
        self.lineages = {}

    def answers(self, pairs, int64_t arrays_after):
        """Yield ``(pair, ancestor)`` for the pairs that have one."""
        cdef Lineage first = None
        previous = None
        for u, v in pairs:
            if self.pairs == arrays_after:
                self._allocate()
            self.pairs += 1
            if first is None or u is not previous:
                previous, first = u, self._lineage(u)
            lowest = self._lowest(first, self._lineage(v))
            if lowest is not None:
                yield (u, v), lowest

    cdef int _allocate(self) except -1:
        self.index, self.arena = NodeIndex(list(self.successors)), Arena()
        cdef Py_ssize_t n = self.index.count + 1
        self.sequences = [b""] * (1 << MEMO_BITS)
        self.firsts = <node_t*>self.arena.empty(1 << MEMO_BITS, sizeof(node_t))
        self.ends = [None] * (1 << MEMO_BITS)
        self.edits = <uint64_t*>self.arena.zeros(1 << MEMO_BITS, sizeof(uint64_t))
        self.watched = watch_one(self.successors)
        self.sequence = <node_t*>self.arena.empty(n, sizeof(node_t))
        self.positions = <node_t*>self.arena.empty(n, sizeof(node_t))
        self.in_marked = <int64_t*>self.arena.zeros(n, sizeof(int64_t))
        self.in_common = <int64_t*>self.arena.zeros(n, sizeof(int64_t))
        return 0

    cdef Lineage _lineage(self, node):
        cdef Lineage lineage = <Lineage>self.lineages.get(node)
        if lineage is None:
            lineage = Lineage.__new__(Lineage)
            lineage.members = <set?>self.ancestors(node)
            lineage.members.add(node)
            self.lineages[node] = lineage
        if lineage.labels is None and self.index is not None:
            self._number(lineage)
        return lineage

    cdef int _number(self, Lineage lineage) except -1:
        """A lineage gets no numbers if it has a node that the caller added meanwhile."""
        cdef Py_ssize_t i
        lineage.labels = list(lineage.members)
        cdef node_t* numbers = <node_t*>self.arena.empty(len(lineage.labels), sizeof(node_t))
        for i in range(len(lineage.labels)):
            numbers[i] = number_of(self.index, <PyObject*>lineage.labels[i])
            if numbers[i] < 0 or i == self.index.count:
                return 0
        lineage.numbers = numbers
        return 0

    cdef object _lowest(self, Lineage first, Lineage second):
        """None if they have no common ancestor."""
        cdef Lineage small = second, large = first
        if len(second.members) > len(first.members):
            small, large = first, second
        poll_interrupt(&self.steps, 32 + 8 * len(small.members))
        cdef bint skewed = len(large.members) > SKEW * (len(small.members) + 8)
        if small.numbers == NULL or large.numbers == NULL or first is second or skewed:
            common = first.members & second.members
            return self._descend(next(iter(common)), common) if common else None

        cdef Py_ssize_t i, count = 0
        cdef const node_t* numbers = small.numbers
        cdef node_t v
        if self.marked is not large:
            self.marked = large
            self.markings += 1
            for v in large.numbers[:len(large.labels)]:
                self.in_marked[v] = self.markings
        cdef int64_t markings = self.markings, pairs = self.pairs
        cdef uint64_t digest = 0
        for i in range(len(small.labels)):
            self.sequence[count], self.positions[count] = numbers[i], i
            count += self.in_marked[numbers[i]] == markings
        if count == 0:
            return None
        for v in self.sequence[:count]:
            self.in_common[v] = pairs
            digest = 33 * digest + v + 1

        cdef Py_ssize_t slot = fibonacci_hash(digest, 64 - MEMO_BITS), size = count * sizeof(node_t)
        cdef bytes cached = <bytes>self.sequences[slot]
        if len(cached) != size or memcmp(<char*>cached, self.sequence, size):
            top = next(iter(first.members & second.members), None)
            for i in range(count):
                if small.labels[self.positions[i]] is top:
                    break
            self.sequences[slot], self.firsts[slot] = (<char*>self.sequence)[:size], i
        elif self.ends[slot] is not None and self.edits[slot] == edits_so_far():
            return self.ends[slot]
        self.ends[slot], self.edits[slot] = None, edits_so_far()
        top = small.labels[self.positions[self.firsts[slot]]]
        lowest = self._descend(top, None)
        if self.watched and lowest is not top:  # Another pair may name the top by another object.
            self.ends[slot] = lowest
        return lowest

    cdef object _descend(self, node, set common):
        """Go to the first child in `common`, or else in `in_common`, while there is one."""
        cdef Py_ssize_t position
        cdef PyObject* key
        cdef PyObject* edge
        cdef Py_hash_t hashed
        cdef node_t v
        while True:
            row, position = self._row(node), 0
            poll_interrupt(&self.steps, 16 + 4 * len(row))
            while next_item(<PyObject*>row, &position, &key, &edge, &hashed):
                child = <object>key
                if common is not None:
                    if child in common:
                        break
                else:
                    v = number_of(self.index, key)
                    if v >= 0 and self.in_common[v] == self.pairs:
                        break
            else:
                return node
            node = child

    cdef inline dict _row(self, node):
        """Each row is watched as it is read, since a node that is added again has a new one."""
        cdef PyObject* row = NULL
        if type(self.successors) is dict:
            row = PyDict_GetItemWithError(self.successors, node)
        self.watched = self.watched and row != NULL and watch_one(<object>row)
        if row != NULL and type(<object>row) is dict:
            return <dict>row
        try:
            return dict.fromkeys(self.successors[node])
        except KeyError as error:
            raise self.missing(node) from error


def lowest_in_tree(nodes, predecessors, root, postorder, pairs, dict partners):
    """Yield ``(pair, ancestor)`` as the later node of each pair is finished.

    `partners` has the nodes that each is paired with. If it is None, all pairs are wanted.
    """
    cdef NodeIndex index = NodeIndex(list(nodes))
    cdef Arena arena = Arena()
    cdef node_t* sets = new_singletons(arena, index.count)
    cdef uint8_t* finished = <uint8_t*>arena.zeros(index.count, 1)
    cdef list top = index.nodes[:]  # by the root of each set, its highest node
    cdef node_t v, w
    cdef int64_t steps = 0
    for node in postorder:
        v = _number(index, node)
        finished[v] = True
        for other in nodes if partners is None else partners.get(node, ()):
            poll_interrupt(&steps, 4)
            w = number_of(index, <PyObject*>other)
            if w < 0 or not finished[w]:
                continue
            if partners is not None and (node, other) in pairs:
                yield (node, other), top[find_root(sets, w)]
            if partners is None or (other, node) in pairs:
                yield (other, node), top[find_root(sets, w)]
        if node != root:
            parent = next(iter(predecessors[node]))
            unite(sets, _number(index, parent), v)
            top[find_root(sets, v)] = parent


cdef node_t _number(NodeIndex index, node) except -1:
    cdef node_t v = number_of(index, <PyObject*>node)
    if v < 0:
        raise KeyError(node)
    return v
