"""The loops behind `EdgeTable`, which list edges and their attributes. Each takes linear time."""

from cpython.object cimport PyObject
from libc.stdint cimport int32_t, int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport prefetch
from _nx_spatial.base.counting_sort cimport count_key, next_index, sum_counts
from _nx_spatial.base.cpython_layouts cimport is_small_int, next_item, small_int
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport MAX_INDEX, arc_t, node_t
from _nx_spatial.bridge.convert cimport as_dict
from _nx_spatial.bridge.degrees cimport value_in
from _nx_spatial.bridge.dict_items cimport item_of, prefetch_items, size_of
from _nx_spatial.bridge.weights cimport float_value, is_exact_float
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, float64, int32, int64, intp


def listed_arcs(Csr csr, bint once, bint loops):
    """The tails, heads and indices of the arcs; with `once`, of those that lead to later nodes."""
    cdef CsrView g = csr.rows
    table = empty((3, csr.arcs), int32)
    cdef node_t* tail = <node_t*>data_of(table)
    cdef node_t* head = tail + csr.arcs
    cdef arc_t* arc = head + csr.arcs
    cdef arc_t a, count = 0
    cdef node_t u, v
    for v in range(g.n):
        for a in range(g.start[v], g.start[v + 1]):
            u = g.target[a]
            tail[count], head[count], arc[count] = v, u, a
            count += (u > v) | ((u < v) & (not once)) | ((u == v) & loops)
    return table[0, :count], table[1, :count], table[2, :count]


def items_at(list rows, Csr csr, arcs, bint labels):
    """The values that the rows hold for some arcs in ascending order, or with `labels` the keys."""
    cdef CsrView g = csr.rows
    cdef const arc_t* wanted = <arc_t*>data_of(arcs)
    cdef Py_ssize_t count = len(arcs), i = 0, position
    cdef list items = []
    cdef int64_t steps = 0
    cdef Py_hash_t hashed
    cdef PyObject *label
    cdef PyObject *edge
    cdef node_t v
    cdef arc_t a
    for v in range(g.n):
        poll_interrupt(&steps, g.start[v + 1] - g.start[v])
        if i == count or wanted[i] >= g.start[v + 1]:
            continue
        if v + 8 < g.n:
            prefetch_items(item_of(<PyObject*>rows, v + 8))
        row, position = rows[v], 0
        for a in range(g.start[v], g.start[v + 1]):
            if not next_item(<PyObject*>row, &position, &label, &edge, &hashed):
                raise RuntimeError("the graph changed while it was being read")
            while i < count and wanted[i] == a:
                items.append(<object>(label if labels else edge))
                i += 1
    return items


def count_parallel(list bundles):
    """The size of each mapping of parallel edges. The list is left with plain dicts of them."""
    counts = empty(len(bundles), intp)
    cdef Py_ssize_t* count = <Py_ssize_t*>data_of(counts)
    cdef Py_ssize_t i, total = 0
    cdef int64_t steps = 0
    for i in range(len(bundles)):
        poll_interrupt(&steps, 4)
        if type(bundles[i]) is not dict:
            bundles[i] = as_dict(bundles[i])
        count[i] = size_of(item_of(<PyObject*>bundles, i))
        total += count[i]
    if total >= MAX_INDEX:
        raise OverflowError(f"a graph can have at most {MAX_INDEX - 1:,} arcs")
    return counts


def parallel_items(list bundles, Py_ssize_t total, bint keys):
    """The `total` values in these plain dicts, or their `keys`."""
    cdef list items = []
    cdef int64_t steps = 0
    cdef Py_ssize_t i, position
    cdef Py_hash_t hashed
    cdef PyObject *key
    cdef PyObject *data
    for i in range(len(bundles)):
        poll_interrupt(&steps, 4)
        if i + 16 < len(bundles):
            prefetch(item_of(<PyObject*>bundles, i + 16))
            prefetch_items(item_of(<PyObject*>bundles, i + 8))
        position = 0
        while next_item(item_of(<PyObject*>bundles, i), &position, &key, &data, &hashed):
            items.append(<object>(key if keys else data))
    if len(items) != total:
        raise RuntimeError("the graph changed while it was being read")
    return items


def reverse_arcs(Csr csr):
    """For each arc, the arc that leads back, or -1. A counting sort groups the arcs by head."""
    cdef CsrView g = csr.rows
    cdef Arena arena = Arena()
    cdef arc_t* first = <arc_t*>arena.zeros(g.n + 2, sizeof(arc_t))
    cdef arc_t* arriving = <arc_t*>arena.empty(csr.arcs, sizeof(arc_t))
    cdef node_t* tail = <node_t*>arena.empty(csr.arcs, sizeof(node_t))
    cdef arc_t* toward = <arc_t*>arena.zeros(g.n, sizeof(arc_t))  # the last arc to a node, plus one
    result = empty(csr.arcs, int32)
    cdef arc_t* reverse = <arc_t*>data_of(result)
    cdef node_t v
    cdef arc_t a, i
    for a in range(csr.arcs):
        count_key(first, g.target[a])
    sum_counts(first, g.n)
    for v in range(g.n):
        for a in range(g.start[v], g.start[v + 1]):
            i = next_index(first, g.target[a])
            arriving[i], tail[i] = a, v
    for v in range(g.n):
        for a in range(g.start[v], g.start[v + 1]):
            toward[g.target[a]] = a + 1
        for i in range(first[v], first[v + 1]):
            a = toward[tail[i]] - 1
            reverse[arriving[i]] = a if a >= g.start[v] else -1
    return result


def heads_as_named(list rows, Csr csr, list nodes, list tails, list heads):
    """The object by which each tail's row names its head, or else the head's own.

    Equal nodes need not be of one type, and networkx returns the object that it met.
    """
    cdef CsrView g = csr.rows
    cdef Arena arena = Arena()
    # The pairs of each tail form a chain, and count from 1.
    cdef int32_t* newest = <int32_t*>arena.zeros(g.n, sizeof(int32_t))
    cdef int32_t* older = <int32_t*>arena.empty(len(tails) + 1, sizeof(int32_t))
    cdef int32_t* pair_at = <int32_t*>arena.zeros(g.n, sizeof(int32_t))
    cdef list named = [nodes[head] for head in heads]
    cdef Py_ssize_t position
    cdef Py_hash_t hashed
    cdef PyObject *label
    cdef PyObject *edge
    cdef int64_t steps = 0
    cdef int32_t pair
    cdef node_t v
    cdef arc_t a
    for pair in range(1, len(tails) + 1):
        v = tails[pair - 1]
        older[pair], newest[v] = newest[v], pair
    for v in range(g.n):
        pair, position = newest[v], 0
        if not pair:
            continue
        poll_interrupt(&steps, 4 + g.start[v + 1] - g.start[v])
        while pair:
            pair_at[<node_t>heads[pair - 1]] = pair
            pair = older[pair]
        row = rows[v]
        for a in range(g.start[v], g.start[v + 1]):
            if not next_item(<PyObject*>row, &position, &label, &edge, &hashed):
                raise RuntimeError("the graph changed while it was being read")
            pair = pair_at[g.target[a]]
            if pair and <node_t>tails[pair - 1] == v:
                named[pair - 1] = <object>label
    return named


def column(list records, name, default=None):
    """The value that each mapping has under `name`."""
    cdef list values = []
    cdef int64_t steps = 0
    cdef Py_ssize_t i
    for i in range(len(records)):
        poll_interrupt(&steps, 2)
        if i + 16 < len(records):
            prefetch(item_of(<PyObject*>records, i + 16))
            prefetch_items(item_of(<PyObject*>records, i + 8))
        values.append(value_in(records[i], name, default))
    return values


def packed(list values):
    """The values as an array if they are all floats or all small ints; otherwise the list."""
    cdef Py_ssize_t count = len(values), i
    cdef bint floats = count == 0 or is_exact_float(<PyObject*>values[0])
    array = empty(count, float64 if floats else int64)
    cdef void* memory = data_of(array)
    cdef PyObject* value
    for i in range(count):
        value = item_of(<PyObject*>values, i)
        if floats and is_exact_float(value):
            (<double*>memory)[i] = float_value(value)
        elif not floats and is_small_int(value):
            (<int64_t*>memory)[i] = small_int(value)
        else:
            return values
    return array


def in_order_of_appearance(tails, heads, node_t n):
    """The nodes at the ends of some edges, each once, reading every edge from tail to head."""
    cdef const node_t* tail = <node_t*>data_of(tails)
    cdef const node_t* head = <node_t*>data_of(heads)
    cdef Arena arena = Arena()
    cdef char* seen = <char*>arena.zeros(n, 1)
    cdef list nodes = []
    cdef Py_ssize_t i
    cdef node_t v
    for i in range(2 * len(tails)):
        v = head[i >> 1] if i & 1 else tail[i >> 1]
        if not seen[v]:
            seen[v] = True
            nodes.append(v)
    return nodes
