# build: per-cpu
"""The exact forces between all pairs of nodes, for three layouts, in O(n^2 dim + m) time.

A layout magnifies a difference in the last bit until it shows in the picture. So each force is
rounded as NumPy rounds it for networkx, in single precision where that is used, and a node's forces
are added in node order. The SIMD lanes are therefore the nodes that are pushed: a tile of them
meets every other node in turn, in loops that are plain enough for the compiler to vectorize.

Positions and forces have one row for each axis. Every function adds to the forces on the nodes
from `first` up to `last`, where `first` is a multiple of `TILE_NODES`, with the GIL released.

Fruchterman and Reingold, "Graph drawing by force-directed placement", 1991; Kamada and Kawai, "An
algorithm for drawing general undirected graphs", 1989; Jacomy et al., "ForceAtlas2", 2014.
"""

cimport cython
from libc.math cimport NAN, sqrt, sqrtf
from libc.stdint cimport int64_t

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t

from numpy import bincount, int32, int64, zeros


cdef extern from *:
    ctypedef double* unaliased "double* __restrict"

cdef enum:
    TILE = 64

TILE_NODES = TILE

ctypedef fused real:
    float
    double


cdef struct Block:
    Py_ssize_t n, dim, first, last
    double* force


cdef struct Springs:
    const int64_t* start  # of each tile's arcs
    const node_t* tail
    const node_t* head
    const double* value
    double k, k_squared, floor
    bint energy, single_push, single_sum


cdef Block block_of(axes, force, Py_ssize_t first, Py_ssize_t last) except *:
    cdef Block b
    b.dim, b.n = axes.shape
    b.first, b.last, b.force = first, min(last, b.n), <double*>data_of(force)
    return b


cdef inline real root(real x) noexcept nogil:
    if real is float:
        return sqrtf(x)
    else:
        return sqrt(x)


cdef inline void square_distances(
    const real* x, Block b, Py_ssize_t i, Py_ssize_t count, Py_ssize_t j, real* square
) noexcept nogil:
    """From the `count` nodes that start at i, to node j."""
    cdef Py_ssize_t lane
    cdef real gap, other = x[j]
    for lane in range(count):
        gap = x[i + lane] - other
        square[lane] = gap * gap
    for _ in range(b.dim - 1):
        x += b.n
        other = x[j]
        for lane in range(count):
            gap = x[i + lane] - other
            square[lane] += gap * gap


cdef inline void push_apart(
    const real* x, Block b, Py_ssize_t i, Py_ssize_t count, Py_ssize_t j, const double* strength,
    bint single,
) noexcept nogil:
    """Add to each node's force its offset from node j, times its strength."""
    cdef Py_ssize_t lane
    cdef double* force = b.force + i
    cdef real other
    for _ in range(b.dim):
        other = x[j]
        if real is float and single:
            for lane in range(count):
                force[lane] = <float>force[lane] + (x[i + lane] - other) * <float>strength[lane]
        else:
            for lane in range(count):
                force[lane] += (x[i + lane] - other) * strength[lane]
        x += b.n
        force += b.n


cdef inline void repel_in_plane(
    const float* x, const float* y, float other_x, float other_y, Springs s, double* force_x,
    double* force_y,
) noexcept nogil:
    """A step of `spring_tile` in one pass, for the energy's defaults and a node without an arc."""
    cdef float dx, dy, square, floor = <float>s.floor
    cdef double strength
    cdef Py_ssize_t lane
    for lane in range(TILE):
        dx, dy = x[lane] - other_x, y[lane] - other_y
        square = dx * dx + dy * dy
        strength = s.k_squared / (floor if square < floor else square)
        force_x[lane] += dx * strength
        force_y[lane] += dy * strength


cdef inline void spring_tile(
    const real* x, Block b, Springs s, Py_ssize_t i, Py_ssize_t count
) noexcept nogil:
    cdef real square[TILE]
    cdef real distance[TILE]
    cdef double strength[TILE]
    cdef real floor = <real>s.floor, d
    cdef double pull
    cdef Py_ssize_t j, lane
    cdef int64_t arc = s.start[i // TILE], end = s.start[i // TILE + 1]
    cdef bint plain = s.energy and not s.single_push and b.dim == 2 and count == TILE
    for j in range(b.n):
        if real is float and plain and not (arc < end and s.head[arc] == j):
            repel_in_plane(x + i, x + b.n + i, x[j], x[b.n + j], s, b.force + i, b.force + b.n + i)
            continue
        square_distances(x, b, i, count, j, square)
        if s.energy:
            for lane in range(count):
                square[lane] = floor if square[lane] < floor else square[lane]
        else:
            for lane in range(count):
                d = root(square[lane])
                distance[lane] = floor if d < floor else d
            for lane in range(count):
                square[lane] = distance[lane] * distance[lane]
        if real is float and s.single_push:
            for lane in range(count):
                strength[lane] = <float>s.k_squared / square[lane]
        else:
            for lane in range(count):
                strength[lane] = s.k_squared / square[lane]
        while arc < end and s.head[arc] == j:
            lane, pull = s.tail[arc] - i, s.value[arc]
            if not s.energy:
                d = <real>pull * distance[lane]
                pull = <float>d / <float>s.k if s.single_push else d / s.k
            strength[lane] -= pull
            arc += 1
        push_apart(x, b, i, count, j, strength, s.single_sum)


cdef int spring_block(const real* x, Block b, Springs s) except -1 nogil:
    cdef Py_ssize_t i = b.first
    cdef int64_t steps = 0
    while i < b.last:
        if b.last - i >= TILE:  # With a constant count, the compiler unrolls the loops.
            spring_tile(x, b, s, i, TILE)
        else:
            spring_tile(x, b, s, i, b.last - i)
        poll_interrupt(&steps, TILE * b.n * b.dim)
        i += TILE
    return 0


cdef void pull_along_arcs(const real* x, Block b, Springs s) noexcept nogil:
    cdef int64_t arc
    for _ in range(b.dim):
        for arc in range(s.start[b.first // TILE], s.start[(b.last + TILE - 1) // TILE]):
            b.force[s.tail[arc]] -= (x[s.tail[arc]] - x[s.head[arc]]) * s.value[arc]
        x += b.n
        b.force += b.n


@cython.final
cdef class TiledArcs:
    """Distinct arcs, in the order in which the tiles meet them: by their tail's tile, then by head.

    `order` gives each arc's position in the input. The methods take values in the new order.
    """

    cdef readonly object order, tails, heads
    cdef object start

    def __init__(self, Py_ssize_t n, tails, heads):
        tiles = tails.astype(int64) // TILE
        self.order = (tiles * n + heads).argsort()
        self.tails = tails.take(self.order).astype(int32)
        self.heads = heads.take(self.order).astype(int32)
        self.start = zeros(n // TILE + 2, int64)
        self.start[1:] = bincount(tiles, minlength=n // TILE + 1).cumsum()

    cdef Springs springs(self, values) except *:
        cdef Springs s
        s.start, s.value = <int64_t*>data_of(self.start), <double*>data_of(values)
        s.tail, s.head = <node_t*>data_of(self.tails), <node_t*>data_of(self.heads)
        s.k = s.k_squared = s.floor = 0
        s.energy = s.single_push = s.single_sum = False
        return s

    def fruchterman_reingold(
        self, values, double k, double k_squared, double floor, bint energy, bint single_push,
        bint single_sum, axes, force, Py_ssize_t first, Py_ssize_t last,
    ):
        """Nodes at distance d repel with k^2 / d, and an arc pulls its tail with w d^2 / k.

        The `values` are the weights w, and d is at least `floor`. With `energy` they are w d / k,
        and the floor is that of d^2. The other flags ask for single precision in k^2 / d^2, and in
        the forces; they need positions in single precision.
        """
        cdef Block b = block_of(axes, force, first, last)
        cdef Springs s = self.springs(values)
        cdef void* x = data_of(axes)
        cdef bint single = axes.itemsize == 4
        s.k, s.k_squared, s.floor, s.energy = k, k_squared, floor, energy
        s.single_push, s.single_sum = single_push, single_sum
        with nogil:
            if single:
                spring_block(<float*>x, b, s)
            else:
                spring_block(<double*>x, b, s)

    def attract(self, values, axes, force, Py_ssize_t first, Py_ssize_t last):
        """An arc pulls its tail with its value times its length."""
        cdef Block b = block_of(axes, force, first, last)
        cdef Springs s = self.springs(values)
        cdef void* x = data_of(axes)
        cdef bint single = axes.itemsize == 4
        with nogil:
            if single:
                pull_along_arcs(<float*>x, b, s)
            else:
                pull_along_arcs(<double*>x, b, s)


cdef inline void distance_tile(
    const real* x, Block b, Py_ssize_t i, Py_ssize_t count, Py_ssize_t j, real floor, real* out
) noexcept nogil:
    cdef real square[TILE]
    cdef Py_ssize_t lane
    square_distances(x, b, i, count, j, square)
    for lane in range(count):
        square[lane] = floor if square[lane] < floor else square[lane]
    for lane in range(count):
        out[i + lane] = root(square[lane])


cdef int distance_rows(const real* x, Block b, real floor, real* out) except -1 nogil:
    cdef Py_ssize_t tile, j
    cdef int64_t steps = 0
    for j in range(b.first, b.last):
        for tile in range(b.n // TILE):
            distance_tile(x, b, tile * TILE, TILE, j, floor, out)
        distance_tile(x, b, b.n - b.n % TILE, b.n % TILE, j, floor, out)
        out += b.n
        poll_interrupt(&steps, b.n * b.dim)
    return 0


def fill_distances(axes, double floor, out, Py_ssize_t first):
    """Fill the rows of `out`, of the positions' type, with the distances from node `first` on.

    No distance's square is below `floor`.
    """
    cdef Block b = block_of(axes, out, first, first + len(out))
    cdef void* x = data_of(axes)
    cdef bint single = axes.itemsize == 4
    with nogil:
        if single:
            distance_rows(<float*>x, b, <float>floor, <float*>b.force)
        else:
            distance_rows(<double*>x, b, floor, <double*>b.force)


cdef struct Bodies:
    const double* mass
    const double* size  # NULL for points
    double scaling
    bint apart


cdef inline void repel_tile(
    const real* x, Block b, Bodies bodies, Py_ssize_t i, Py_ssize_t count
) noexcept nogil:
    cdef real square[TILE]
    cdef double strength[TILE]
    cdef real d
    cdef Py_ssize_t j, lane
    for j in range(b.n):
        square_distances(x, b, i, count, j, square)
        if bodies.size == NULL:
            for lane in range(count):
                d = root(square[lane])
                square[lane] = d * d
        else:
            if bodies.apart:
                for lane in range(count):
                    square[lane] = <real>NAN if square[lane] == 0 else square[lane]
            for lane in range(count):
                d = <real>(root(square[lane]) + (-bodies.size[i + lane] - bodies.size[j]))
                square[lane] = d * d
        for lane in range(count):
            strength[lane] = bodies.mass[i + lane] * bodies.mass[j] / square[lane] * bodies.scaling
        if i <= j < i + count:
            strength[j - i] = 0
        push_apart(x, b, i, count, j, strength, False)


cdef int repel_block(const real* x, Block b, Bodies bodies) except -1 nogil:
    cdef Py_ssize_t i = b.first
    cdef int64_t steps = 0
    while i < b.last:
        if b.last - i >= TILE:
            repel_tile(x, b, bodies, i, TILE)
        else:
            repel_tile(x, b, bodies, i, b.last - i)
        poll_interrupt(&steps, TILE * b.n * b.dim)
        i += TILE
    return 0


def repel_masses(
    mass, size, double scaling, bint apart, axes, force, Py_ssize_t first, Py_ssize_t last
):
    """ForceAtlas2's repulsion: the product of two masses, over the distance between the nodes.

    With a `size` for each, that is the distance between their borders. Nodes at one point then
    have no force on each other, or NaN if they must be `apart`.
    """
    cdef Block b = block_of(axes, force, first, last)
    cdef Bodies bodies
    cdef void* x = data_of(axes)
    cdef bint single = axes.itemsize == 4
    bodies.mass, bodies.scaling, bodies.apart = <double*>data_of(mass), scaling, apart
    bodies.size = NULL
    if size is not None:
        bodies.size = <double*>data_of(size)
    with nogil:
        if single:
            repel_block(<float*>x, b, bodies)
        else:
            repel_block(<double*>x, b, bodies)


cdef inline void stress_tile(
    const real* x, Block b, Py_ssize_t i, Py_ssize_t count, Py_ssize_t j, const double* inverse,
    double* stress,
) noexcept nogil:
    cdef real square[TILE]
    cdef double reciprocal[TILE]
    cdef double slope[TILE]
    cdef double strains[TILE]
    cdef double d, strain
    cdef double* force = b.force + i
    cdef real other
    cdef Py_ssize_t lane
    square_distances(x, b, i, count, j, square)
    for lane in range(count):
        d = root(square[lane])
        strain = d * inverse[lane] - 1
        reciprocal[lane] = 1 / d
        slope[lane] = inverse[lane] * strain
        strains[lane] = strain
    if i <= j < i + count:
        reciprocal[j - i] = slope[j - i] = strains[j - i] = 0
    if stress != NULL:
        for lane in range(count):
            stress[lane] = strains[lane] * strains[lane]
    for _ in range(b.dim):
        other = x[j]
        for lane in range(count):
            force[lane] += slope[lane] * ((x[i + lane] - other) * reciprocal[lane])
        x += b.n
        force += b.n


cdef inline void stress_in_plane(
    const double* x, const double* y, Block b, Py_ssize_t j, const double* inverse,
    unaliased stress, unaliased force_x, unaliased force_y,
) noexcept nogil:
    """A row of `stress_tile` in one pass. What node j does to itself is undone afterward."""
    cdef bint inside = b.first <= j < b.last
    cdef double own_x = force_x[j] if inside else 0, own_y = force_y[j] if inside else 0
    cdef double other_x = x[j], other_y = y[j], dx, dy, d, strain, slope, reciprocal
    cdef Py_ssize_t i
    for i in range(b.first, b.last):
        dx, dy = x[i] - other_x, y[i] - other_y
        d = sqrt(dx * dx + dy * dy)
        strain = d * inverse[i] - 1
        slope, reciprocal = inverse[i] * strain, 1 / d
        stress[i] = strain * strain
        force_x[i] += slope * (dx * reciprocal)
        force_y[i] += slope * (dy * reciprocal)
    if inside:
        stress[j], force_x[j], force_y[j] = 0, own_x, own_y


cdef int stress_block(
    const real* x, Block b, const double* inverse, double* stress
) except -1 nogil:
    cdef Py_ssize_t i, j
    cdef int64_t steps = 0
    cdef double* out = NULL
    for j in range(b.n):  # The tiles are the inner loop, so as to read the matrix along its rows.
        poll_interrupt(&steps, (b.last - b.first) * b.dim)
        if real is double and b.dim == 2 and stress != NULL:
            i = j * b.n
            stress_in_plane(x, x + b.n, b, j, inverse + i, stress + i, b.force, b.force + b.n)
            continue
        i = b.first
        while i < b.last:
            if stress != NULL:
                out = stress + j * b.n + i
            if b.last - i >= TILE:
                stress_tile(x, b, i, TILE, j, inverse + j * b.n + i, out)
            else:
                stress_tile(x, b, i, b.last - i, j, inverse + j * b.n + i, out)
            i += TILE
    return 0


def stress_gradient(inverse, stress, axes, force, Py_ssize_t first, Py_ssize_t last):
    """Kamada and Kawai's springs, as each node's gradient of half the stress in its own column.

    ``inverse[j, i]`` is 1 over the distance that is wanted from j to i. The pair's stress is the
    square of its relative error, and goes into ``stress[j, i]`` unless that is None.
    """
    cdef Block b = block_of(axes, force, first, last)
    cdef void* x = data_of(axes)
    cdef bint single = axes.itemsize == 4
    cdef double* wanted = <double*>data_of(inverse)
    cdef double* out = NULL
    if stress is not None:
        out = <double*>data_of(stress)
    with nogil:
        if single:
            stress_block(<float*>x, b, wanted, out)
        else:
            stress_block(<double*>x, b, wanted, out)
