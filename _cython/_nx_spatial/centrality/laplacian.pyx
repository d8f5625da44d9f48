"""Sparse Gaussian elimination of a Laplacian in minimum-degree order, and solves with the factors.

Each node is eliminated by the star-mesh transform, which needs no subtraction and takes O(d^2) time
for degree d. Elimination stops when what is left, the core, is so dense that the caller does better
to invert it as a matrix. A solve is a forward substitution, which skips the nodes that carry no
current, and a back substitution for eight right-hand sides at once. It takes O(f + k^2) time for f
entries in the factors and k nodes in the core. The inverse's diagonal comes from the same factors
by the recurrence of Takahashi, Fagan and Chen (1973), with no solve at all.
"""

cimport cython
from libc.stdint cimport int64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.interrupt cimport check_interrupt, poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, full, int32, zeros

cdef enum:
    LANES = 8
    SMALLEST_CORE = 32
    SPARSITY = 10  # The core starts where each node is joined to one in so many of the others.

cdef struct Conductance:
    double value  # a conductance; once its owner is eliminated, its share of the owner's total
    node_t node

# A node's links. The last `unmerged` may repeat others, and some may lead to eliminated nodes.
cdef struct Star:
    Conductance* links
    Py_ssize_t size, capacity, unmerged
    double total
    node_t degree, before, after  # its bucket, and its neighbors there


@cython.final
cdef class LaplacianFactors:
    """Call `advance` until it returns 0, then `core` once; then solves may run on any threads.

    `index` gives each node's index in the vectors: the `eliminated` first, in order, then the core.
    """

    cdef readonly object index
    cdef readonly node_t eliminated
    cdef readonly int64_t size  # bytes held
    cdef node_t[::1] indices
    cdef Arena arena
    cdef Star* stars
    cdef node_t* order
    cdef node_t* buckets
    cdef node_t* position
    cdef node_t n, least

    def __init__(self, Csr csr not None):
        cdef CsrView g = csr.rows
        cdef node_t v
        cdef arc_t a
        self.arena = Arena()
        self.stars = <Star*>self.arena.zeros(g.n, sizeof(Star))
        self.n = g.n
        self.indices = self.index = full(g.n, -1, int32)
        self.order = <node_t*>self.arena.empty(g.n, sizeof(node_t))
        self.position = <node_t*>self.arena.zeros(g.n, sizeof(node_t))
        self.buckets = <node_t*>self.arena.empty(g.n, sizeof(node_t))
        memset(self.buckets, -1, g.n * sizeof(node_t))
        for v in range(g.n):
            self.resize(v, g.start[v + 1] - g.start[v])
            for a in range(g.start[v], g.start[v + 1]):
                if g.target[a] != v:
                    append(&self.stars[v], g.weight[a] if g.weight else 1, g.target[a])
            self.enqueue(v)

    def __dealloc__(self):
        cdef node_t v
        for v in range(self.n):
            free(self.stars[v].links)

    cdef int resize(self, node_t v, Py_ssize_t capacity) except -1 nogil:
        cdef Conductance* links = <Conductance*>realloc(
            self.stars[v].links, (capacity + 1) * sizeof(Conductance)
        )
        if links == NULL:
            with gil:
                raise MemoryError("cannot allocate the factors of the Laplacian")
        self.size += (capacity - self.stars[v].capacity) * <int64_t>sizeof(Conductance)
        self.stars[v].links, self.stars[v].capacity = links, capacity
        return 0

    cdef inline void enqueue(self, node_t v) noexcept nogil:
        cdef Star* star = &self.stars[v]
        star.degree = min(star.size, self.n - 1)
        star.before, star.after = -1, self.buckets[star.degree]
        if star.after >= 0:
            self.stars[star.after].before = v
        self.buckets[star.degree] = v
        self.least = min(self.least, star.degree)

    cdef inline void dequeue(self, node_t v) noexcept nogil:
        cdef Star* star = &self.stars[v]
        if star.before >= 0:
            self.stars[star.before].after = star.after
        else:
            self.buckets[star.degree] = star.after
        if star.after >= 0:
            self.stars[star.after].before = star.before

    cdef void merge(self, Star* star) noexcept nogil:
        """Add up parallel links, and drop those to eliminated nodes."""
        cdef const node_t* index = &self.indices[0]
        cdef node_t* position = self.position
        cdef Conductance* links = star.links
        cdef Conductance link
        cdef Py_ssize_t i
        cdef node_t kept = 0, at
        for i in range(star.size):
            link = links[i]
            at = position[link.node]
            if at:
                links[at - 1].value += link.value
            elif index[link.node] < 0:
                links[kept] = link
                kept += 1
                position[link.node] = kept
        for i in range(kept):
            position[links[i].node] = 0
        star.size, star.unmerged = kept, 0

    cdef int eliminate(self, node_t v) except -1 nogil:
        cdef Star* star = &self.stars[v]
        cdef Star* other
        cdef Py_ssize_t i, j
        cdef double share
        cdef node_t u
        self.dequeue(v)
        self.indices[v], self.order[self.eliminated] = self.eliminated, v
        self.eliminated += 1
        self.merge(star)
        self.resize(v, star.size)
        for i in range(star.size):
            star.total += star.links[i].value
        for i in range(star.size):
            u, share = star.links[i].node, star.links[i].value / star.total
            other = &self.stars[u]
            if other.size + star.size > other.capacity:
                self.resize(u, (other.size + star.size) * 3 // 2)
            for j in range(star.size):
                if j != i:
                    append(other, share * star.links[j].value, star.links[j].node)
            # A hub is merged only now and then, or each of its leaves would cost its whole degree.
            other.unmerged += star.size
            if 8 * other.unmerged + 16 >= other.size:
                self.merge(other)
            self.dequeue(u)
            self.enqueue(u)
        for i in range(star.size):
            star.links[i].value /= star.total
        return 0

    def advance(self):
        """Eliminate nodes for some hundredths of a second, and return how many."""
        cdef node_t first = self.eliminated
        cdef int64_t work = 0
        with nogil:
            while work < 4000000 and self.n - self.eliminated > SMALLEST_CORE:
                while self.buckets[self.least] < 0:
                    self.least += 1
                if self.least > 4 and self.least > (self.n - self.eliminated) // SPARSITY:
                    break
                work += (self.least + 4) * <int64_t>(self.least + 4)
                self.eliminate(self.buckets[self.least])
        return self.eliminated - first

    def core(self):
        """The Laplacian of the nodes that are left."""
        cdef node_t first = self.eliminated, count = first, u, v
        laplacian = zeros((self.n - first, self.n - first))
        cdef double[:, ::1] matrix = laplacian
        cdef int64_t steps = 0
        cdef Star* star
        cdef Py_ssize_t i
        for v in range(self.n):
            if self.indices[v] < 0:
                self.indices[v], self.order[count] = count, v
                count += 1
        for v in range(self.n):
            star = &self.stars[self.order[v]]
            poll_interrupt(&steps, star.size)
            for i in range(star.size):
                u = star.links[i].node = self.indices[star.links[i].node]
                if v >= first and u >= first:
                    matrix[v - first, u - first] -= star.links[i].value
                    matrix[v - first, v - first] += star.links[i].value
            if v >= first:
                star.size = 0
                self.resize(self.order[v], 0)
        return laplacian

    def solve(self, const double[:, ::1] inverse, double[:, ::1] rows):
        """Turn each row of currents into potentials. `inverse` is that of the grounded core."""
        cdef Arena arena = Arena()
        cdef double* work = <double*>arena.empty(self.n, LANES * sizeof(double))
        cdef Py_ssize_t done = 0, count, lane
        with nogil:
            while done < rows.shape[0]:
                check_interrupt()
                count = min(LANES, rows.shape[0] - done)
                for lane in range(count):
                    self.forward(&rows[done + lane, 0], &inverse[0, 0], work)
                self.backward(&rows[done, 0], count, work)
                done += count

    cdef void forward(self, double* x, const double* inverse, double* work) noexcept nogil:
        cdef Py_ssize_t first = self.eliminated, size = self.n - first, v, i
        cdef const Star* star
        cdef double current
        for v in range(first):
            if x[v] != 0:
                star, current = &self.stars[self.order[v]], x[v]
                for i in range(star.size):
                    x[star.links[i].node] += star.links[i].value * current
                x[v] = current / star.total
        memset(work, 0, size * sizeof(double))
        for v in range(size):
            current = x[first + v]
            if current != 0:
                for i in range(size):
                    work[i] += current * inverse[v * size + i]
        memcpy(x + first, work, size * sizeof(double))

    cdef void backward(self, double* rows, Py_ssize_t count, double* work) noexcept nogil:
        cdef double* row[LANES]
        cdef double[LANES] total
        cdef const Star* star
        cdef const double* known
        cdef Py_ssize_t v, i, lane
        for lane in range(LANES):
            row[lane] = rows + min(lane, count - 1) * self.n
        for v in range(self.n - 1, -1, -1):
            star = &self.stars[self.order[v]]
            for lane in range(LANES):
                total[lane] = row[lane][v]
            for i in range(star.size):
                known = work + <Py_ssize_t>star.links[i].node * LANES
                for lane in range(LANES):
                    total[lane] += star.links[i].value * known[lane]
            memcpy(work + v * LANES, total, sizeof(total))
            for lane in range(LANES):
                row[lane][v] = total[lane]

    def diagonal(self, const double[:, ::1] inverse):
        """The diagonal of the inverse of the grounded Laplacian."""
        result = empty(self.n)
        cdef double[::1] diagonal = result
        cdef Arena arena = Arena()
        # The inverse's entries at the positions of each node's links.
        cdef double** entries = <double**>arena.empty(self.n, sizeof(double*))
        cdef node_t* position = <node_t*>arena.zeros(self.n, sizeof(node_t))
        cdef node_t first = self.eliminated, v, u, w
        cdef const Star* star
        cdef const Star* other
        cdef double* entry
        cdef double share
        cdef Py_ssize_t i, j, total = 0
        cdef int64_t steps = 0
        with nogil:
            for v in range(first, self.n):
                diagonal[v] = inverse[v - first, v - first]
            for v in range(self.n):
                total += self.stars[v].size
            entry = <double*>arena.zeros(total, sizeof(double))
            for v in range(first - 1, -1, -1):
                star, entries[v] = &self.stars[self.order[v]], entry
                for i in range(star.size):
                    position[star.links[i].node] = i + 1
                for i in range(star.size):
                    u, share = star.links[i].node, star.links[i].value
                    other = &self.stars[self.order[u]]
                    poll_interrupt(&steps, star.size + other.size)
                    if u >= first:
                        for j in range(star.size):
                            w = star.links[j].node
                            if w >= first:
                                entry[j] += share * inverse[u - first, w - first]
                        continue
                    entry[i] += share * diagonal[u]
                    for j in range(other.size):
                        w = position[other.links[j].node] - 1
                        if w >= 0:
                            entry[w] += share * entries[u][j]
                            entry[i] += star.links[w].value * entries[u][j]
                diagonal[v] = 1 / star.total
                for i in range(star.size):
                    position[star.links[i].node] = 0
                    diagonal[v] += star.links[i].value * entry[i]
                entry += star.size
        return result


cdef inline void append(Star* star, double value, node_t node) noexcept nogil:
    star.links[star.size].value, star.links[star.size].node = value, node
    star.size += 1


def subtract_rows(
    const double[:, ::1] these,
    const Py_ssize_t[::1] this,
    const double[:, ::1] those,
    const Py_ssize_t[::1] that,
    double[:, ::1] out,
):
    """``out[:] = these[this] - those[that]``, without the copies."""
    cdef Py_ssize_t k, i
    cdef const double *left
    cdef const double *right
    cdef double* target
    with nogil:
        check_interrupt()
        for k in range(out.shape[0]):
            left, right, target = &these[this[k], 0], &those[that[k], 0], &out[k, 0]
            for i in range(out.shape[1]):
                target[i] = left[i] - right[i]
