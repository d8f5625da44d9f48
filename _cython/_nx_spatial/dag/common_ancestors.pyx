"""Lowest common ancestors, read from the graph's own rows as the pairs are asked for.

In a tree it is Tarjan's offline algorithm (1979), in nearly constant time for a pair. In a DAG a
pair can have several, and a descent through the set of common ancestors picks one, in O(n + m).
"""

from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.base.union_find cimport find_root, new_singletons, unite
from _nx_spatial.bridge.node_index cimport NodeIndex, number_of


cdef set _lineage(node, dict known, ancestors):
    lineage = known.get(node)
    if lineage is None:
        lineage = known[node] = ancestors(node)
        lineage.add(node)
    return lineage


cdef object _first_among(dict row, set common, int64_t* steps):
    poll_interrupt(steps, 16 + 4 * len(row))
    for child in row:
        if child in common:
            return child
    return None


def lowest_in_dag(successors, ancestors, pairs):
    """Yield ``(pair, ancestor)`` for the pairs that have one. ``ancestors(node)`` is a new set."""
    cdef dict known = {}
    cdef set common
    cdef int64_t steps = 0
    for u, v in pairs:
        common = _lineage(u, known, ancestors) & _lineage(v, known, ancestors)
        poll_interrupt(&steps, 256 + 4 * len(common))
        if not common:
            continue
        lower = next(iter(common))
        while lower is not None:
            lowest = lower
            row = successors[lowest]
            lower = _first_among(row if type(row) is dict else dict.fromkeys(row), common, &steps)
        yield (u, v), lowest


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
