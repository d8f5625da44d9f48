"""Maximum bipartite matching (Hopcroft and Karp, 1973), in O(m sqrt(n)) time.

Each phase sorts the left nodes into levels by a breadth-first search from the exposed ones, and
then augments along disjoint shortest paths. Nodes and arcs are tried in order, as in networkx.
"""

from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

cdef enum:
    NONE = -1

# `level` is by right node, and is that of its mate, which saves a step at every arc.
cdef struct Phase:
    CsrView g
    node_t* mate
    node_t* level
    node_t* queue  # It starts with the exposed left nodes.
    arc_t* path
    node_t exposed, last_level
    int64_t steps


cdef int _set_levels(Phase* phase) except -1 nogil:
    """Search up to the first level that holds an exposed right node. Returns whether one does."""
    cdef CsrView g = phase.g
    cdef node_t* mate = phase.mate
    cdef node_t* level = phase.level
    cdef node_t* queue = phase.queue
    cdef node_t done = 0, count = phase.exposed, level_end, v, u
    cdef arc_t a
    cdef bint found = False
    phase.last_level = 0
    while done < count and not found:
        phase.last_level += 1
        level_end = count
        while done < level_end:
            v = queue[done]
            done += 1
            poll_interrupt(&phase.steps, 2 + g.start[v + 1] - g.start[v])
            for a in range(g.start[v], g.start[v + 1]):
                u = g.target[a]
                if level[u] == NONE:
                    level[u] = phase.last_level
                    if mate[u] == NONE:
                        found = True
                    else:
                        queue[count] = mate[u]
                        count += 1
    return found


cdef int _augment(Phase* phase, node_t root) except -1 nogil:
    """Match an exposed left node along a path through the levels. Returns whether one is left."""
    cdef CsrView g = phase.g
    cdef node_t* mate = phase.mate
    cdef arc_t* path = phase.path
    cdef node_t depth = 0, v = root, u, i, displaced
    cdef arc_t a = g.start[root]
    while True:
        if a == g.start[v + 1]:
            poll_interrupt(&phase.steps, 2 + a - g.start[v])
            if depth == 0:
                return False
            depth -= 1
            a, v = path[depth] + 1, mate[g.target[path[depth - 1]]] if depth else root
            continue
        u = g.target[a]
        if phase.level[u] != depth + 1:
            a += 1
            continue
        phase.level[u], path[depth] = NONE, a  # Whether or not a path is found, u is used up.
        if mate[u] == NONE:
            break
        if depth + 1 == phase.last_level:
            a += 1
        else:
            depth, v = depth + 1, mate[u]
            a = g.start[v]
    v = root
    for i in range(depth + 1):
        u = g.target[path[i]]
        displaced, mate[u], mate[v] = mate[u], v, u
        v = displaced
    return True


def maximum_matching(Csr left not None, list nodes not None):
    """``{node: mate}`` in the order of `nodes`, or None if an arc joins two left nodes.

    `left` has the rows of the left nodes alone, which come first in `nodes`.
    """
    cdef Arena arena = Arena()
    cdef Phase phase
    cdef node_t n = len(nodes), v, i, still_exposed
    cdef arc_t a
    phase.g, phase.exposed, phase.steps = left.rows, left.rows.n, 0
    phase.mate = <node_t*>arena.empty(n, sizeof(node_t))
    phase.level = <node_t*>arena.empty(n, sizeof(node_t))
    phase.queue = <node_t*>arena.empty(n, sizeof(node_t))
    phase.path = <arc_t*>arena.empty(n, sizeof(arc_t))
    for a in range(left.arcs):
        if phase.g.target[a] < phase.g.n:
            return None
    with nogil:
        for v in range(n):
            phase.mate[v], phase.level[v], phase.queue[v] = NONE, NONE, v
        while _set_levels(&phase):
            still_exposed = 0
            for i in range(phase.exposed):
                if not _augment(&phase, phase.queue[i]):
                    phase.queue[still_exposed] = phase.queue[i]
                    still_exposed += 1
            phase.exposed = still_exposed
            for v in range(phase.g.n, n):
                phase.level[v] = NONE
            poll_interrupt(&phase.steps, n)
    cdef dict mates = {}
    for v in range(n):
        if phase.mate[v] != NONE:
            mates[nodes[v]] = nodes[phase.mate[v]]
    return mates
