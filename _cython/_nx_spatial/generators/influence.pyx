"""The spatial preferred attachment model of Aiello, Bonato, Cooper, Janssen and Pralat (2008).

All influence regions shrink with time by the same factor, so a k-d tree that holds the widest
region of each cell needs an update, in O(log n) time, only when a node gains an edge. A new node
visits only the cells that can reach it, which are O(n) at worst.
"""

cimport cython
from libc.math cimport pow, sqrt
from libc.stdint cimport int64_t

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.random_stream cimport RandomStream, draw_random
from _nx_spatial.base.simd cimport WIDTH, vec, vfill, vmax, vstore
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.geometry.dynamic_kd_tree cimport (
    FAN, DynamicKdTree, block_of, gaps_along, squared_gaps
)
from _nx_spatial.geometry.space cimport EARTH_RADIUS, SPHERE, Space, point_of

from numpy import empty, int32


@cython.final
cdef class InfluenceRegions:
    """Regions are caps on the sphere. Elsewhere they are cubes, in a space of volume 1."""

    cdef DynamicKdTree tree
    cdef RandomStream stream
    cdef double p, a1, a2, root
    cdef double reach  # from the center of a region to its border, for each unit of weight
    cdef bint on_sphere
    cdef node_t* in_degree
    cdef node_t* ends
    cdef Py_ssize_t count
    cdef int64_t steps

    def __init__(self, Space space not None, double p, double a1, double a2, RandomStream stream):
        self.tree, self.stream = DynamicKdTree(space, False), stream
        self.p, self.a1, self.a2 = p, a1, a2
        self.on_sphere = space.points.kind == SPHERE
        self.root = 0.5 if self.on_sphere else 1.0 / space.points.dim
        self.in_degree = <node_t*>self.tree.arena.zeros(space.points.n, sizeof(node_t))

    def grow(self, node_t v, Py_ssize_t enough):
        """Add nodes from v on until they have `enough` edges. Returns those, and the next node."""
        cdef node_t n = self.tree.space.points.n
        ends = empty((enough + n, 2), int32)
        self.ends, self.count = <node_t*>data_of(ends), 0
        with nogil:
            while v < n and self.count < enough:
                self.reach = (2.0 * EARTH_RADIUS if self.on_sphere else 0.5) * pow(v, -self.root)
                self.visit(v, self.tree.top, 0)
                self.resize(self.tree.slot_of[v])
                poll_interrupt(&self.steps, 8)
                v += 1
        return ends[:self.count].copy(), v

    cdef void resize(self, node_t slot) noexcept nogil:
        self.tree.set_weight(slot, pow(self.a1 * self.in_degree[slot] + self.a2, self.root))

    cdef int visit(self, node_t v, int level, Py_ssize_t index) except -1 nogil:
        cdef const double* widest = block_of(self.tree, level, index)
        cdef const double* point = point_of(&self.tree.space.points, v)
        cdef double gaps[FAN]
        cdef vec gap, along
        cdef int axis, lane, part
        cdef node_t slot
        self.steps += 4
        if self.on_sphere:
            squared_gaps(self.tree, widest, level, point, gaps)
            for lane in range(FAN):
                gaps[lane] = sqrt(gaps[lane])
        else:
            for part in range(FAN // WIDTH):
                gap = vfill(0)
                for axis in range(self.tree.dim):
                    along = gaps_along(self.tree, widest + WIDTH * part, level, point, axis)
                    gap = vmax(along, gap)
                vstore(gaps + WIDTH * part, gap)
        for lane in range(FAN):
            if not (widest[lane] > 0) & (gaps[lane] <= widest[lane] * self.reach):
                continue
            slot = index * FAN + lane
            if level:
                self.visit(v, level - 1, slot)
            elif draw_random(self.stream) < self.p:
                self.ends[2 * self.count] = v
                self.ends[2 * self.count + 1] = self.tree.node_in[slot]
                self.count += 1
                self.in_degree[slot] += 1
                self.resize(slot)
                self.steps += 8
        return 0
