"""Two-colorings, by a search that gives neighbors opposite colors, in O(n + m) time."""

from libc.stdint cimport int64_t, uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.bridge.lazy_csr cimport LazyCsr, LazyRows
from _nx_spatial.structure.row_queue cimport RowQueue, enqueue, new_queue, read_batch, reserve


def has_odd_cycle(LazyCsr arcs not None, roots, Py_ssize_t n):
    """Whether the `n` nodes have no two-coloring. It keeps no colors, so any order will do."""
    cdef Arena arena = Arena()
    cdef RowQueue queue = new_queue()
    cdef const LazyRows* rows
    cdef Py_ssize_t i, first
    cdef node_t v
    cdef arc_t a
    cdef uint8_t color
    cdef int side
    for root in roots:
        v = arcs.number(root)
        reserve(&queue, arcs, arena)
        if not queue.mark[v]:
            enqueue(&queue, v, 1)
        while queue.head < queue.tail:
            first = read_batch(&queue, arcs, arena, arcs.directed)
            for side in range(1 + arcs.directed):
                rows = arcs.sides[side]
                for i in range(first, queue.head):
                    v = queue.nodes[i]
                    color = queue.mark[v]
                    for a in range(rows.first[v], rows.last[v]):
                        if queue.mark[rows.target[a]] == color:
                            return True
                        if not queue.mark[rows.target[a]]:
                            enqueue(&queue, rows.target[a], 3 - color)
        if queue.tail == n:
            break
    return False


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
