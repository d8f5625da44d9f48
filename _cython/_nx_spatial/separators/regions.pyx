"""The binary tree of regions into which an elimination forest falls (nested dissection).

A region is a set of sibling subtrees. Its boundary is the set of higher nodes that they are
adjacent to, which every path out of the region meets. Roots are peeled off into the separator
while one tree holds nearly all that is left; the remaining trees are dealt into two parts. The
time is O(n log n) plus the size of all boundaries.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

cdef double DOMINANT = 0.85  # A tree with more than this share of the nodes loses its root.


@cython.final
cdef class Regions:
    """The regions of a hierarchy, given its `upward` arcs and the `size` of each node's subtree.

    Regions are numbered level by level, and `levels` lists the range of each level. Those of one
    level share no node. A region of at most `leaf_size` nodes is not split.
    """

    def __init__(self, Csr upward, const node_t[::1] size, node_t leaf_size):
        cdef CsrView g = upward.rows
        cdef Py_ssize_t level = 0, level_end, index
        cdef node_t v, trees = -1
        cdef node_t* siblings
        cdef int64_t steps = 0
        self.upward, self.arena, self.levels, self.size = upward, Arena(), [], &size[0]
        self.order = <node_t*>self.arena.empty(g.n, sizeof(node_t))
        self.first_child = <node_t*>self.arena.empty(g.n, sizeof(node_t))
        self.next_tree = <node_t*>self.arena.empty(g.n, sizeof(node_t))
        self.listed_by = <int32_t*>self.arena.zeros(g.n, sizeof(int32_t))
        for v in range(g.n):
            self.first_child[v] = -1
        for v in range(g.n):
            siblings = &trees
            if g.start[v] < g.start[v + 1]:
                siblings = &self.first_child[g.target[g.start[v]]]
            self.next_tree[v], siblings[0] = siblings[0], v
        self._add(trees, g.n)
        while level < self.count:
            level_end = self.count
            self.levels.append(range(level, level_end))
            with nogil:
                for index in range(level, level_end):
                    self._split(index, leaf_size)
                    poll_interrupt(&steps, 1000)
            level = level_end
        self.size = NULL

    def top_cells(self):
        """The most lengths that the labels of the top region's second part can hold."""
        cdef const Region* parts = self.regions + 1
        if self.count == 1:
            return 0
        return <Py_ssize_t>parts[0].boundary_size * (parts[1].end - parts[1].first)

    cdef node_t _largest(self, node_t trees) noexcept nogil:
        cdef node_t largest = trees
        while trees >= 0:
            if self.size[trees] > self.size[largest]:
                largest = trees
            trees = self.next_tree[trees]
        return largest

    cdef node_t _peel(self, Region* region, node_t leaf_size) noexcept nogil:
        """Fill the separator, and return the list of the trees that are left."""
        cdef bint is_leaf = region.end - region.first <= leaf_size
        cdef node_t trees = region.roots, root, child, following
        cdef node_t* link
        region.separator_end = region.first
        while trees >= 0:
            root = trees if is_leaf else self._largest(trees)
            if not is_leaf and self.size[root] <= DOMINANT * (region.end - region.separator_end):
                break
            link = &trees
            while link[0] != root:
                link = &self.next_tree[link[0]]
            link[0] = self.next_tree[root]
            self.order[region.separator_end] = root
            region.separator_end += 1
            child = self.first_child[root]
            while child >= 0:
                following = self.next_tree[child]
                self.next_tree[child], trees = trees, child
                child = following
        return trees

    cdef int _split(self, Py_ssize_t index, node_t leaf_size) except -1 nogil:
        cdef node_t trees = self._peel(&self.regions[index], leaf_size), largest, following
        cdef node_t[2] lists
        cdef node_t[2] sizes
        cdef Region* parts
        cdef int side
        if trees < 0:
            return 0
        largest = self._largest(trees)
        lists[0], lists[1], sizes[0], sizes[1] = -1, -1, self.size[largest], 0
        while trees >= 0:
            following = self.next_tree[trees]
            side = trees != largest and sizes[1] < sizes[0]
            if trees != largest:
                sizes[side] += self.size[trees]
            self.next_tree[trees], lists[side] = lists[side], trees
            trees = following
        self.regions[index].part = self.count
        for side in range(2):
            self._add(lists[side], sizes[side])

        # The part with the smaller boundary comes first: the pairs are summed across that one.
        parts = self.regions + self.count - 2
        if parts[1].boundary_size < parts[0].boundary_size:
            parts[0], parts[1] = parts[1], parts[0]
        parts[0].first = self.regions[index].separator_end
        parts[0].end += parts[0].first
        parts[1].first = parts[0].end
        parts[1].end += parts[1].first
        return 0

    cdef int _add(self, node_t trees, node_t size) except -1 nogil:
        """Append the region of these trees, for now at the start of `order`."""
        cdef CsrView g = self.upward.rows
        cdef Region region = Region(0, 0, size, 0, trees, 0, self.boundary_count, self.matrix_cells)
        cdef arc_t a
        self.regions = <Region*>with_capacity(
            self.arena, self.regions, self.count, &self.capacity, self.count + 1, sizeof(Region)
        )
        self.count += 1
        while trees >= 0:
            self.boundaries = <node_t*>with_capacity(
                self.arena, self.boundaries, self.boundary_count, &self.boundary_capacity,
                self.boundary_count + g.start[trees + 1] - g.start[trees], sizeof(node_t),
            )
            for a in range(g.start[trees], g.start[trees + 1]):
                if self.listed_by[g.target[a]] != self.count:
                    self.listed_by[g.target[a]] = self.count
                    self.boundaries[self.boundary_count] = g.target[a]
                    self.boundary_count += 1
            trees = self.next_tree[trees]
        region.boundary_size = self.boundary_count - region.boundary
        self.matrix_cells += <Py_ssize_t>region.boundary_size * region.boundary_size
        self.regions[self.count - 1] = region
        return 0
