# The upward search of a hierarchy, in one direction. All that it reaches are ancestors, so its
# arrays go by depth.
cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.simd cimport WIDTH, vadd, vec, vfill, vload, vmin, vstore
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

cdef enum:
    PADDING = 8  # A label is filled up with infinity to a multiple of this.

cdef struct TreeNode:
    node_t parent
    int32_t depth
    node_t path_top  # The highest node of its heavy path.
    int32_t label    # Where its label starts, in units of PADDING, or -1.

cdef struct Upward:
    CsrView arcs
    const TreeNode* tree
    const double* labels

cdef struct Climb:
    double* near       # By way of unlabeled nodes alone. It is infinite between searches.
    arc_t* last_arc    # How that was reached,
    node_t* previous   # and from where.
    node_t* reached
    node_t reached_count


@cython.final
cdef class Forest:
    cdef TreeNode* tree
    cdef const node_t[::1] rank, size
    cdef Arena arena
    cdef readonly int64_t label_size
    cdef Py_ssize_t height  # The greatest depth, with room for the padding.


@cython.final
cdef class Labels:
    cdef Upward up
    cdef Forest forest
    cdef Csr graph
    cdef object values


cdef inline const double* label_of(const Upward* up, node_t v) noexcept nogil:
    return up.labels + <Py_ssize_t>up.tree[v].label * PADDING


cdef inline int32_t padded(int32_t count) noexcept nogil:
    return (count + PADDING - 1) & -PADDING


cdef inline void lower_to(
    double* lengths, const double* label, double offset, int32_t count
) noexcept nogil:
    cdef vec offsets = vfill(offset)
    cdef int32_t k, j
    for k in range(padded(count) // WIDTH):
        j = k * WIDTH
        vstore(lengths + j, vmin(vload(lengths + j), vadd(offsets, vload(label + j))))


cdef inline int new_climb(Climb* climb, Arena arena, Py_ssize_t height) except -1 nogil:
    cdef Py_ssize_t depth
    climb.near = <double*>arena.empty(height, sizeof(double))
    climb.last_arc = <arc_t*>arena.empty(height, sizeof(arc_t))
    climb.previous = <node_t*>arena.empty(height, sizeof(node_t))
    climb.reached = <node_t*>arena.empty(height, sizeof(node_t))
    climb.reached_count = 0
    for depth in range(height):
        climb.near[depth] = INFINITY
    return 0


cdef inline int64_t climb_from(Climb* climb, const Upward* up, node_t v) noexcept nogil:
    """Search upward as far as the labeled nodes, and return the number of arcs scanned."""
    cdef const TreeNode* tree = up.tree
    cdef double* near = climb.near
    cdef double here, length
    cdef node_t w, count = 1
    cdef int32_t depth
    cdef int64_t scanned = 0
    cdef arc_t a
    for w in climb.reached[:climb.reached_count]:
        near[tree[w].depth] = INFINITY
    climb.reached[0], near[tree[v].depth] = v, 0
    while v >= 0 and tree[v].label < 0:
        here = near[tree[v].depth]
        if here < INFINITY:
            scanned += up.arcs.start[v + 1] - up.arcs.start[v]
            for a in range(up.arcs.start[v], up.arcs.start[v + 1]):
                w, length = up.arcs.target[a], here + up.arcs.weight[a]
                depth = tree[w].depth
                if length < near[depth]:
                    climb.reached[count] = w
                    count += near[depth] == INFINITY
                    near[depth], climb.last_arc[depth], climb.previous[depth] = length, a, v
        v = tree[v].parent
    climb.reached_count = count
    return scanned


cdef inline void finish_climb(
    const Climb* climb, const Upward* up, double* lengths, int32_t count
) noexcept nogil:
    """Write the upward distances to the `count` highest ancestors, and anything in the padding."""
    cdef const double* near = climb.near
    cdef int32_t k, depth
    cdef node_t w
    for k in range(padded(count) // WIDTH):
        vstore(lengths + k * WIDTH, vload(near + k * WIDTH))
    for w in climb.reached[:climb.reached_count]:
        if up.tree[w].label >= 0:
            depth = up.tree[w].depth
            lower_to(lengths, label_of(up, w), near[depth], min(count, depth + 1))
