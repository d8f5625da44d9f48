"""Symbolic elimination: the shortcuts that an order of contraction adds, whatever the weights.

The elimination tree is found as by Liu (1986), in O(m log n) time. The chordal completion is then
read from the tree's row subtrees, in time linear in its size.
"""

from libc.stdint cimport int64_t, uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.counting_sort cimport count_key, next_index, sum_counts
from _nx_spatial.base.galloping cimport gallop
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport MAX_INDEX, arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, full, int32, ones, zeros


def both_ways(Csr graph):
    """The graph with the reverse of each arc added, and without loops. Arcs may be repeated."""
    cdef CsrView g = graph.rows
    starts, targets = zeros(g.n + 2, int32), empty(2 * graph.arcs, int32)
    cdef arc_t* start = <arc_t*>data_of(starts)
    cdef node_t* target = <node_t*>data_of(targets)
    cdef int64_t steps = 0
    cdef node_t v, w
    with nogil:
        for v in range(g.n):
            for w in g.target[g.start[v]:g.start[v + 1]]:
                if w != v:
                    count_key(start, v)
                    count_key(start, w)
            poll_interrupt(&steps, 1 + g.start[v + 1] - g.start[v])
        sum_counts(start, g.n)
        for v in range(g.n):
            for w in g.target[g.start[v]:g.start[v + 1]]:
                if w != v:
                    target[next_index(start, v)] = w
                    target[next_index(start, w)] = v
            poll_interrupt(&steps, 1 + g.start[v + 1] - g.start[v])
    return Csr(starts[:g.n + 1], targets[:start[g.n]])


def eliminate_independent(Csr graph, int max_degree):
    """Eliminate an independent set of nodes of at most this degree, joining each one's neighbors.

    Returns a flag for each node that is kept, and the simple graph on those.
    """
    cdef CsrView g = graph.rows
    cdef Arena arena = Arena()
    flags = ones(g.n, bool)
    cdef uint8_t* kept = <uint8_t*>data_of(flags)
    cdef node_t* index = <node_t*>arena.zeros(g.n, sizeof(node_t))
    cdef node_t* listed_by = <node_t*>arena.zeros(g.n, sizeof(node_t))
    cdef int64_t steps = 0, capacity = graph.arcs + 1
    cdef node_t v, w, x, degree, n = 0
    cdef arc_t used = 0
    with nogil:
        for v in range(g.n):  # For now, `index` marks the neighbors of what is eliminated.
            degree = g.start[v + 1] - g.start[v]
            if degree <= max_degree and not index[v]:
                kept[v] = False
                capacity += max(0, degree * (degree - 3))
                for w in g.target[g.start[v]:g.start[v + 1]]:
                    index[w] = True
        for v in range(g.n):
            index[v] = n
            n += kept[v]
    starts, targets = zeros(n + 1, int32), empty(capacity, int32)
    cdef arc_t* start = <arc_t*>data_of(starts)
    cdef node_t* target = <node_t*>data_of(targets)
    with nogil:
        for v in range(g.n):
            if not kept[v]:
                continue
            listed_by[v] = v + 1
            for w in g.target[g.start[v]:g.start[v + 1]]:
                if kept[w]:
                    target[used] = index[w]
                    used += listed_by[w] != v + 1
                    listed_by[w] = v + 1
                    continue
                for x in g.target[g.start[w]:g.start[w + 1]]:
                    target[used] = index[x]
                    used += listed_by[x] != v + 1
                    listed_by[x] = v + 1
            start[index[v] + 1] = used
            poll_interrupt(&steps, 1 + g.start[v + 1] - g.start[v])
    return flags, Csr(starts, targets[:used])


def elimination_tree(Csr graph, const node_t[::1] order):
    """The elimination forest of an undirected graph, in postorder, which adds the same arcs.

    Returns the new order and its inverse, and by rank the parent, depth and size of the subtree.
    """
    cdef CsrView g = graph.rows
    cdef Arena arena = Arena()
    cdef node_t* above = <node_t*>arena.empty(g.n, sizeof(node_t))
    cdef node_t* skip = <node_t*>arena.zeros(g.n, sizeof(node_t))  # One more than an ancestor.
    cdef node_t* below = <node_t*>arena.zeros(g.n, sizeof(node_t))
    arrays = [empty(g.n, int32) for _ in range(5)]
    cdef node_t[::1] postorder, rank, parent, depth, size
    postorder, rank, parent, depth, size = arrays
    cdef node_t* vacant = skip  # The highest rank in a subtree that is not yet given out.
    cdef node_t i, v, w, x, r, top = g.n - 1
    cdef int64_t steps = 0
    with nogil:
        for i in range(g.n):
            v = order[i]
            above[v], skip[v], below[v] = -1, v + 1, 1
            for x in g.target[g.start[v]:g.start[v + 1]]:
                w = x
                while skip[w] and skip[w] != v + 1:
                    r = skip[w] - 1
                    skip[w] = v + 1
                    if r == w:
                        above[w] = v
                        below[v] += below[w]
                    w = r
            poll_interrupt(&steps, 4 + 4 * <int64_t>(g.start[v + 1] - g.start[v]))
        for i in range(g.n - 1, -1, -1):
            v = order[i]
            if above[v] < 0:
                r = top
                top -= below[v]
                parent[r], depth[r] = -1, 0
            else:
                r = vacant[above[v]]
                vacant[above[v]] -= below[v]
                parent[r] = rank[above[v]]
                depth[r] = depth[parent[r]] + 1
            postorder[r], rank[v], size[r], vacant[v] = v, r, below[v], r - 1
            poll_interrupt(&steps, 8)
    return tuple(arrays)


def upward_starts(
    Csr graph, const node_t[::1] order, const node_t[::1] rank, const node_t[::1] parent,
    int64_t most_arcs
):
    """Where each rank's arcs start in the chordal completion, or None if there are too many."""
    starts = zeros(graph.n + 2, int32)
    cdef arc_t* start = <arc_t*>data_of(starts)
    if not _list_arcs(graph.rows, order, rank, parent, start, NULL, min(most_arcs, MAX_INDEX - 1)):
        return None
    sum_counts(start, graph.n)
    return starts[1:]


def upward_heads(
    Csr graph, const node_t[::1] order, const node_t[::1] rank, const node_t[::1] parent, starts
):
    """The heads of those arcs, ascending in each row."""
    heads, cursors = empty(starts[graph.n], int32), zeros(graph.n + 2, int32)
    cursors[1:] = starts
    if len(heads):
        _list_arcs(
            graph.rows, order, rank, parent, <arc_t*>data_of(cursors), <node_t*>data_of(heads),
            MAX_INDEX
        )
    return heads


cdef int _list_arcs(
    CsrView g, const node_t[::1] order, const node_t[::1] rank, const node_t[::1] parent,
    arc_t* start, node_t* heads, int64_t most_arcs
) except -1:
    """Count the arcs, or list them if there are `heads`. False if there are too many.

    The tails of a node's arcs are the paths in the tree from its lower neighbors up to it.
    """
    marks = full(g.n, -1, int32)
    cdef node_t* last_head = <node_t*>data_of(marks)
    cdef int64_t steps = 0, count = 0, before
    cdef node_t head, tail, w
    with nogil:
        for head in range(g.n):
            before = count
            for w in g.target[g.start[order[head]]:g.start[order[head] + 1]]:
                tail = rank[w]
                while tail < head and last_head[tail] != head:
                    last_head[tail] = head
                    if heads == NULL:
                        count_key(start, tail)
                    else:
                        heads[next_index(start, tail)] = head
                    count += 1
                    tail = parent[tail]
            if count > most_arcs:
                return False
            poll_interrupt(&steps, 4 + count - before)
    return True


def find_arcs(Csr graph, const node_t[::1] rank, Csr upward):
    """For each arc of the graph, the upward arc between the same nodes, or -1 for a loop."""
    cdef CsrView g = graph.rows, up = upward.rows
    arcs = empty(graph.arcs, int32)
    cdef arc_t* found = <arc_t*>data_of(arcs)
    cdef arc_t a, first
    cdef node_t v, tail, head
    cdef int64_t steps = 0
    with nogil:
        for v in range(g.n):
            for a in range(g.start[v], g.start[v + 1]):
                tail, head = min(rank[v], rank[g.target[a]]), max(rank[v], rank[g.target[a]])
                first = gallop(up.target, up.start[tail], up.start[tail + 1], head)
                found[a] = first if tail != head else -1
            poll_interrupt(&steps, 4 + 4 * <int64_t>(g.start[v + 1] - g.start[v]))
    return arcs
