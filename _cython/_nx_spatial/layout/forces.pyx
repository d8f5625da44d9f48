# build: per-cpu
"""Fruchterman-Reingold forces with the Barnes-Hut approximation, in any number of dimensions.

Nodes at distance d repel with k^2 / d times their masses; an arc pulls its source with d^2 / k
times its weight. The nodes are sorted into a k-d tree, and a cell that looks small from afar acts
as one body at its center of mass, which makes a step O(n log n + m). The nodes of a leaf share one
traversal of the tree, and then add up its list of bodies with SIMD, each in the same order.

Fruchterman and Reingold, "Graph drawing by force-directed placement", 1991; Barnes and Hut, "A
hierarchical O(N log N) force-calculation algorithm", 1986.
"""

cimport cython
from libc.math cimport INFINITY, sqrt
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.simd cimport (
    WIDTH, vadd, vdiv, vec, vfill, vkeep, vless, vload, vmax, vmul, vstore, vsub
)
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import zeros

cdef enum:
    LEAF = 32  # the most nodes in a leaf: a multiple of every WIDTH


cdef struct Cell:
    node_t first, last  # its nodes are order[first:last]
    int64_t child       # the first of its two children, or 0 in a leaf
    double diagonal     # of its bounding box, squared


cdef inline void repel(
    const double* bodies, int64_t count, Py_ssize_t dim, double floor, const double* at,
    double* push,
) noexcept nogil:
    """Add to `push` the push on WIDTH points and, as one more axis, its stiffness.

    A body is `dim` coordinates and a mass. In `at` and `push`, the axes are LEAF apart.
    """
    cdef vec square, gap, strength, stiffness = vfill(0)
    cdef Py_ssize_t axis
    for _ in range(count):
        square = vfill(0)
        for axis in range(dim):
            gap = vsub(vload(at + axis * LEAF), vfill(bodies[axis]))
            square = vadd(square, vmul(gap, gap))
        strength = vdiv(vfill(bodies[dim]), vmax(square, vfill(floor)))
        stiffness = vadd(stiffness, vkeep(vless(vfill(0), square), strength))
        for axis in range(dim):
            gap = vsub(vload(at + axis * LEAF), vfill(bodies[axis]))
            vstore(push + axis * LEAF, vadd(vload(push + axis * LEAF), vmul(gap, strength)))
        bodies += dim + 1
    vstore(push + dim * LEAF, stiffness)


@cython.final
cdef class ForceField:
    """The forces in a weighted graph, which `ForceWorker`s fill in after `set_positions`.

    Distances below `nearest` count as `nearest`. A cell acts as one body where its diagonal is less
    than `opening` times its distance, so 0 gives the exact sums.
    """

    cdef readonly object force      # of shape (dim, n)
    cdef readonly object stiffness  # for each node, the sum of force / distance over all on it
    cdef Csr csr
    cdef Arena arena
    cdef Py_ssize_t dim
    cdef double k, nearest, opening
    cdef double* force_data
    cdef double* stiffness_data
    cdef double* bodies   # the nodes
    cdef node_t* order
    cdef Cell* cells
    cdef double* centers  # the cells, as bodies
    cdef double* boxes    # the lowest corner of each cell, then its highest
    cdef int64_t* leaves
    cdef int64_t leaf_count

    def __init__(
        self, Csr csr, const double[::1] mass, Py_ssize_t dim, double k, double nearest,
        double opening,
    ):
        cdef Py_ssize_t v, n = csr.n
        self.csr, self.dim, self.k, self.nearest, self.opening = csr, dim, k, nearest, opening
        self.force, self.stiffness = zeros((dim, n)), zeros(n)
        self.force_data = <double*>data_of(self.force)
        self.stiffness_data = <double*>data_of(self.stiffness)
        self.arena = Arena()
        self.bodies = <double*>self.arena.empty(n, (dim + 1) * sizeof(double))
        self.order = <node_t*>self.arena.empty(n, sizeof(node_t))
        self.cells = <Cell*>self.arena.empty(2 * n, sizeof(Cell))
        self.centers = <double*>self.arena.empty(2 * n, (dim + 1) * sizeof(double))
        self.boxes = <double*>self.arena.empty(2 * n, 2 * dim * sizeof(double))
        self.leaves = <int64_t*>self.arena.empty(n, sizeof(int64_t))
        for v in range(n):
            self.order[v] = v
            self.bodies[v * (dim + 1) + dim] = mass[v]

    def set_positions(self, const double[:, ::1] positions):
        """Put the nodes at `positions`, of shape (dim, n)."""
        cdef Py_ssize_t v, axis, dim = self.dim
        cdef int64_t c = 0, count = 1, steps = 0
        cdef node_t middle
        cdef Cell* cell
        with nogil:
            for v in range(self.csr.n):
                for axis in range(dim):
                    self.bodies[v * (dim + 1) + axis] = positions[axis, v]
            self.cells[0] = Cell(0, self.csr.rows.n, 0, 0)
            self.leaf_count = 0
            while c < count:
                cell = &self.cells[c]
                axis = self._measure(c)
                if cell.last - cell.first <= LEAF:
                    self.leaves[self.leaf_count] = c
                    self.leaf_count += 1
                else:
                    middle = self._split(c, axis)
                    cell.child = count
                    self.cells[count] = Cell(cell.first, middle, 0, 0)
                    self.cells[count + 1] = Cell(middle, cell.last, 0, 0)
                    count += 2
                poll_interrupt(&steps, (cell.last - cell.first) * dim)
                c += 1

    cdef Py_ssize_t _measure(self, int64_t c) noexcept nogil:
        """Find a cell's box and center of mass, and return its longest axis."""
        cdef Py_ssize_t axis, longest = 0, dim = self.dim
        cdef Cell* cell = &self.cells[c]
        cdef double low, high, moment, mass, widest = 0
        cdef const double* body
        cdef node_t i
        for axis in range(dim):
            low, high, moment, mass = INFINITY, -INFINITY, 0, 0
            for i in range(cell.first, cell.last):
                body = self.bodies + self.order[i] * (dim + 1)
                low, high = min(low, body[axis]), max(high, body[axis])
                moment += body[dim] * body[axis]
                mass += body[dim]
            self.boxes[2 * c * dim + axis], self.boxes[(2 * c + 1) * dim + axis] = low, high
            self.centers[c * (dim + 1) + axis] = min(max(moment / mass, low), high)
            self.centers[c * (dim + 1) + dim] = mass
            cell.diagonal += (high - low) * (high - low)
            if high - low > widest:
                widest, longest = high - low, axis
        return longest

    cdef node_t _split(self, int64_t c, Py_ssize_t axis) noexcept nogil:
        """Split a cell's nodes at the middle of an axis, and return where the upper ones start."""
        cdef Py_ssize_t dim = self.dim
        cdef const double* side = self.boxes + 2 * c * dim + axis
        cdef double cut = (side[0] + side[dim]) / 2
        cdef node_t i, v, first = self.cells[c].first, last = self.cells[c].last, middle = first
        for i in range(first, last):
            v = self.order[i]
            self.order[i] = self.order[middle]
            self.order[middle] = v
            middle += self.bodies[v * (dim + 1) + axis] < cut
        # Nodes that all share a position are simply halved.
        return middle if first < middle < last else first + (last - first) // 2


@cython.final
cdef class ForceWorker:
    """One thread's working memory. Calling it fills in one of `chunks` parts of a field."""

    cdef ForceField field
    cdef int64_t chunks
    cdef Arena arena
    cdef double* acting
    cdef int64_t* stack
    cdef double* at
    cdef double* push

    def __init__(self, ForceField field, int64_t chunks):
        self.field, self.chunks, self.arena = field, chunks, Arena()
        self.acting = <double*>self.arena.empty(field.csr.n, (field.dim + 1) * sizeof(double))
        self.stack = <int64_t*>self.arena.empty(field.csr.n, sizeof(int64_t))
        self.at = <double*>self.arena.zeros(field.dim, LEAF * sizeof(double))
        self.push = <double*>self.arena.empty(field.dim + 1, LEAF * sizeof(double))

    def __call__(self, int64_t chunk):
        cdef int64_t i, count, steps = 0, leaves = self.field.leaf_count
        with nogil:
            for i in range(leaves * chunk // self.chunks, leaves * (chunk + 1) // self.chunks):
                count = self._gather(self.field.leaves[i])
                self._repel(self.field.cells[self.field.leaves[i]], count)
                self._attract(self.field.cells[self.field.leaves[i]])
                poll_interrupt(&steps, count * LEAF)

    cdef int64_t _gather(self, int64_t leaf) noexcept nogil:
        """List the bodies that act on a leaf, and return their number."""
        cdef Py_ssize_t axis, dim = self.field.dim
        cdef const double* low = self.field.boxes + 2 * leaf * dim
        cdef const double* body
        cdef double gap, square, opening = self.field.opening * self.field.opening
        cdef int64_t c, count = 0, waiting = 1
        cdef Cell cell
        cdef node_t i
        self.stack[0] = 0
        while waiting:
            waiting -= 1
            c = self.stack[waiting]
            cell, body, square = self.field.cells[c], self.field.centers + c * (dim + 1), 0
            for axis in range(dim):
                gap = max(low[axis] - body[axis], body[axis] - low[dim + axis], 0)
                square += gap * gap
            if not cell.diagonal > opening * square:
                for axis in range(dim + 1):
                    self.acting[count * (dim + 1) + axis] = body[axis]
                count += 1
            elif cell.child:
                self.stack[waiting], self.stack[waiting + 1] = cell.child, cell.child + 1
                waiting += 2
            else:
                for i in range(cell.first, cell.last):
                    body = self.field.bodies + self.field.order[i] * (dim + 1)
                    for axis in range(dim + 1):
                        self.acting[count * (dim + 1) + axis] = body[axis]
                    count += 1
        return count

    cdef void _repel(self, Cell leaf, int64_t count) noexcept nogil:
        cdef Py_ssize_t axis, lane, dim = self.field.dim, size = leaf.last - leaf.first
        cdef const node_t* nodes = self.field.order + leaf.first
        cdef double floor = self.field.nearest * self.field.nearest
        for lane in range(size):
            for axis in range(dim):
                self.at[axis * LEAF + lane] = self.field.bodies[nodes[lane] * (dim + 1) + axis]
        for lane in range(dim * LEAF):
            self.push[lane] = 0
        lane = 0
        while lane < size:
            if dim == 2:  # With a constant, the compiler unrolls the axes.
                repel(self.acting, count, 2, floor, self.at + lane, self.push + lane)
            else:
                repel(self.acting, count, dim, floor, self.at + lane, self.push + lane)
            lane += WIDTH

    cdef void _attract(self, Cell leaf) noexcept nogil:
        """Add the pull of their arcs to the push on a leaf's nodes, and store the totals."""
        cdef CsrView g = self.field.csr.rows
        cdef Py_ssize_t axis, lane, dim = self.field.dim
        cdef const double* here
        cdef const double* there
        cdef double* total
        cdef double square, strength, k = self.field.k
        cdef node_t v
        cdef arc_t a
        for lane in range(leaf.last - leaf.first):
            v = self.field.order[leaf.first + lane]
            here, total = self.field.bodies + v * (dim + 1), self.push + lane
            for axis in range(dim + 1):
                total[axis * LEAF] *= k * k * here[dim]
            for a in range(g.start[v], g.start[v + 1]):
                there, square = self.field.bodies + g.target[a] * (dim + 1), 0
                for axis in range(dim):
                    square += (there[axis] - here[axis]) * (there[axis] - here[axis])
                strength = g.weight[a] * max(sqrt(square), self.field.nearest) / k
                for axis in range(dim):
                    total[axis * LEAF] += strength * (there[axis] - here[axis])
                total[dim * LEAF] += strength
            for axis in range(dim):
                self.field.force_data[axis * g.n + v] = total[axis * LEAF]
            self.field.stiffness_data[v] = total[dim * LEAF]
