"""Fundamental cycles, each of which is closed by one edge outside a search tree.

The first one of a depth-first search (Tarjan, 1972) takes O(n + m) time, and so does a basis
(Paton, 1969), apart from listing it. The shortest comes from breadth-first searches (Itai and
Rodeh, 1978) in O(nm) time at worst, on a 2-core that loses each root once it has been searched.
"""

from cpython.object cimport PyObject
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.lists cimport items_of, new_list, owned
from _nx_spatial.base.typedefs cimport MAX_INDEX, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView
from _nx_spatial.structure.traversal cimport (
    END, RowCursor, Traversal, last_neighbor, next_neighbor
)

cdef object NOTHING = object()


cdef struct TreeNode:
    node_t parent, depth
    node_t neighbors  # a linked list of those that have been scanned, the latest first
    bint scanned

cdef struct Neighbor:
    node_t node, next

# A cycle runs from the node with this label to `lowest`, and then up the tree.
cdef struct Chord:
    PyObject* label
    node_t lowest, length


def paton_basis(Traversal traversal not None, require_memory):
    """A cycle basis of a symmetric graph on dicts. `require_memory` is told the result's bytes."""
    cdef Arena arena = Arena()
    cdef TreeNode* tree = <TreeNode*>arena.empty(traversal.n, sizeof(TreeNode))
    cdef node_t* stack = <node_t*>arena.empty(traversal.n, sizeof(node_t))
    cdef node_t* ancestor = <node_t*>arena.empty(traversal.n, sizeof(node_t))  # by depth
    cdef Neighbor* links = NULL
    cdef Chord* chords = NULL
    cdef Py_ssize_t link_count = 0, link_capacity = 0, chord_count = 0, chord_capacity = 0, i
    cdef node_t height = 0, v, u, top, fresh, length
    cdef int64_t size = 0, steps = 0
    cdef RowCursor cursor
    while True:
        if height:
            height -= 1
            v = stack[height]
        else:
            v = traversal.next_root()
            if v == END:
                break
            tree[v] = TreeNode(v, 0, -1, False)
        ancestor[tree[v].depth], tree[v].scanned = v, True
        traversal.open(v, False, &cursor, False)
        while True:
            fresh = traversal.count
            u = next_neighbor(traversal, &cursor)
            if u == END:
                break
            if u == fresh:
                tree[u], stack[height] = TreeNode(v, tree[v].depth + 1, -1, False), u
                height += 1
                continue
            if u == v:
                label, length = <object>traversal.label[v], 1
            elif tree[u].scanned:
                continue
            else:
                # The cycle turns at the nearest ancestor that is a neighbor of u. A scanned node
                # that is no ancestor now will never be one again.
                top = tree[u].parent
                while tree[u].neighbors >= 0:
                    i = links[tree[u].neighbors].node
                    if tree[i].depth < tree[v].depth and ancestor[tree[i].depth] == i:
                        top = i
                        break
                    tree[u].neighbors = links[tree[u].neighbors].next
                links = <Neighbor*>with_capacity(
                    arena, links, link_count, &link_capacity, link_count + 1, sizeof(Neighbor)
                )
                links[link_count], tree[u].neighbors = Neighbor(v, tree[u].neighbors), link_count
                link_count += 1
                label = last_neighbor(traversal, &cursor)
                length = tree[v].depth - tree[top].depth + 2
            chords = <Chord*>with_capacity(
                arena, chords, chord_count, &chord_capacity, chord_count + 1, sizeof(Chord)
            )
            chords[chord_count] = Chord(<PyObject*>label, v, length)
            chord_count += 1
            size += 72 + 8 * <int64_t>length

    require_memory(size, "the cycle basis")
    cdef list basis = [], cycle
    cdef PyObject** items
    cdef Chord chord
    for chord in chords[:chord_count]:
        poll_interrupt(&steps, 16 + chord.length)
        cycle, v = new_list(chord.length), chord.lowest
        items = items_of(cycle)
        items[0] = owned(chord.label)
        for i in range(1, chord.length):
            items[i], v = owned(traversal.label[v]), tree[v].parent
        basis.append(cycle)
    return basis


cdef object _first_key(bundle, skipped):
    """The first key of some parallel edges but `skipped`, or NOTHING."""
    for key in bundle:
        if skipped is NOTHING or not (key is skipped or key == skipped):
            return key
    return NOTHING


def first_cycle(roots, tuple sides, bint two_way, bint multigraph):
    """The first cycle that a depth-first search closes, or None. It reads only what it explores.

    A node's rows are those in each of `sides`, in turn. With `two_way`, both ends of an edge list
    it: on the only side, or on opposite ones. Each step is ``(from, to, key, side)``.
    """
    cdef dict depths = {}  # None for a node that is finished
    cdef list path, frames  # A frame is (node, side, row, iterator).
    cdef tuple entry
    cdef Py_ssize_t side, last_side = len(sides) - 1
    cdef int64_t steps = 0
    for root in roots:
        if root in depths:
            continue
        depths[root], row = 0, sides[0][root]
        path, frames = [], [(root, 0, row, iter(row))]
        while frames:
            node, side, row, neighbors = <tuple>frames[len(frames) - 1]
            for neighbor in neighbors:
                poll_interrupt(&steps, 16)
                depth = depths.get(neighbor, NOTHING)
                if depth is None:
                    continue
                skipped = NOTHING
                if two_way and path and depth == len(path) - 1:
                    entry = path[len(path) - 1]
                    if entry[3] == last_side - side:  # The edge that led here is among these.
                        if not multigraph:
                            continue
                        skipped = entry[2]
                key = _first_key(row[neighbor], skipped) if multigraph else None
                if key is NOTHING:
                    continue
                path.append((node, neighbor, key, side))
                if depth is not NOTHING:
                    return path[depth:]
                depths[neighbor], row = len(path), sides[0][neighbor]
                frames.append((neighbor, 0, row, iter(row)))
                break
            else:
                frames.pop()
                if side < last_side:
                    row = sides[1][node]
                    frames.append((node, 1, row, iter(row)))
                else:
                    depths[node] = None
                    if path:
                        path.pop()
    return None


cdef void _peel(CsrView g, node_t v, node_t* degree, node_t* stack) noexcept nogil:
    """Remove v, and then each node that is left with one neighbor. Their degrees become 0."""
    cdef node_t height = 1, u
    stack[0], degree[v] = v, 0
    while height:
        height -= 1
        v = stack[height]
        for u in g.target[g.start[v]:g.start[v + 1]]:
            if degree[u] > 2:
                degree[u] -= 1
            elif degree[u]:
                stack[height], degree[u] = u, 0
                height += 1


cdef node_t _shorter_cycle(
    CsrView g, node_t* queue, const node_t* degree, node_t* level, node_t best, int64_t* steps
) except -1 nogil:
    """The lesser of `best` and the first cycles that a search from ``queue[0]`` closes.

    Levels count from 1, and are 0 before and after.
    """
    cdef node_t head = 0, tail = 1, u, v
    level[queue[0]] = 1
    while head < tail and 2 * level[queue[head]] - 1 < best:
        v = queue[head]
        head += 1
        poll_interrupt(steps, 2 + g.start[v + 1] - g.start[v])
        for u in g.target[g.start[v]:g.start[v + 1]]:
            if level[u] >= level[v]:
                best = min(best, level[u] + level[v] - 1)
            elif degree[u] and not level[u]:
                level[u], queue[tail] = level[v] + 1, u
                tail += 1
    for v in queue[:tail]:
        level[v] = 0
    return best


def shortest_cycle_length(Csr csr not None, order):
    """The girth of a symmetric graph, or 0 for a forest. `order` lists all the nodes, as roots."""
    cdef CsrView g = csr.rows
    cdef const node_t* roots = <node_t*>data_of(order)
    cdef Arena arena = Arena()
    cdef node_t* degree = <node_t*>arena.empty(g.n, sizeof(node_t))
    cdef node_t* level = <node_t*>arena.zeros(g.n, sizeof(node_t))
    cdef node_t* queue = <node_t*>arena.empty(g.n, sizeof(node_t))
    cdef node_t best = MAX_INDEX, u, v
    cdef int64_t steps = 0
    for v in range(g.n):
        degree[v] = g.start[v + 1] - g.start[v]
        for u in g.target[g.start[v]:g.start[v + 1]]:
            if u == v:
                return 1
    with nogil:
        for v in range(g.n):
            if degree[v] == 1:
                _peel(g, v, degree, queue)
        for v in roots[:g.n]:
            if degree[v]:
                queue[0] = v
                best = _shorter_cycle(g, queue, degree, level, best, &steps)
                if best == 3:
                    break
                _peel(g, v, degree, queue)
    return 0 if best == MAX_INDEX else best
