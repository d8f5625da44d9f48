"""Metropolis double-edge swaps, towards simple graphs weighted by the product of r^-beta.

A step picks two stubs of one kind, at nodes a and c, and exchanges their partners: the edges ab and
cd become ad and cb. The second stub is mostly near the first, so that short edges stay short and a
step is accepted as often in a large graph as in a small one. The choice depends on where the stubs
are and never on the edges, and the same choice undoes the step. So the proposal is symmetric, and
the Hastings ratio is just the ratio of the weights (Hastings, 1970). For swaps and the graphs that
they reach, see Fosdick, Larremore, Nishimura and Ugander, SIAM Review 60, 315 (2018).

The chain can also be restrained to a histogram of edge lengths. A step that passes the first test
then takes a second, on a harmonic penalty for each bin's count. Two tests in turn keep detailed
balance (delayed acceptance: Christen and Fox, 2005).

A round gives each stub a step in order, which keeps memory access local, and then again in reverse
order, which makes the round reversible. It takes O(m) time for m edges, plus the lesser degree of
each pair of nodes that a step is about to join.
"""

cimport cython
from libc.math cimport INFINITY, exp, pow, sqrt
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from _nx_spatial.base.bits cimport lowest_bit, prefetch
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.random_stream cimport RandomStream, draw_randoms
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.geometry.space cimport (
    SPHERE, TORUS, Points, Space, chord_to_distance, point_of, squared_chord
)

from numpy import empty, int32


cdef enum:
    BATCH = 256  # how many steps draw their random numbers together
    AHEAD = 8  # how many steps ahead the nodes are fetched; their stubs, twice as many
    LEVELS = 256  # how many ranges of a random number have bounds that spare a call of pow
    SPARE = 16777216  # the range of `low_bits`
    BINS = 4096  # one for each exponent and first bit of a squared length: four to an octave

BIN_COUNT = BINS

cdef double FLAT = 1e8  # Below this squared length in metres, a chord is its arc to 1 part in 1e7.


cdef inline uint64_t low_bits(double random) noexcept nogil:
    """The last 24 of a random number's 53 bits, which serve as a second random number."""
    return <uint64_t><int64_t>(random * 9007199254740992.0) % SPARE


@cython.final
cdef class SwapChain:
    """A graph as paired stubs. `run` changes `partner`, which holds each stub's other end.

    Node v has the stubs from ``start[v]`` to ``start[v + 1]``. A *group* is a run of stubs of one
    node and one kind. A row of `groups` holds its first stub, its number of stubs, its index in
    `by_kind`, and where its kind starts and ends there. `by_kind` lists the stubs kind by kind, in
    an order that follows space. A row of `near` holds nearby groups of the same kind.

    Distances come from `space`, or else from the matrix `squared`; with neither, all are equal.
    Coincident nodes are at the distance `coincident`, and are never joined if that is infinite.
    """

    cdef const arc_t[::1] start, by_kind, group_of
    cdef const arc_t[:, ::1] groups, near
    cdef const node_t[::1] node_of
    cdef const double[:, ::1] squared
    cdef arc_t[::1] partner
    cdef node_t[::1] neighbor
    cdef double[::1] length  # the squared length of each stub's edge
    cdef Space space
    cdef const Points* points
    cdef bint has_matrix
    cdef int flat_dim  # 2 or 3 if that is the dimension, and space does not wrap around; else 0
    cdef double squared_coincident, exponent, uniform_share, far_share
    # For each range of the random number, the growths that surely fail and that surely pass.
    cdef double hopeless[LEVELS]
    cdef double certain[LEVELS]
    cdef double bin_scale  # 0 unless the chain is restrained
    cdef double[::1] pull
    cdef double surplus[BINS]
    cdef double stiffness[BINS]

    def __init__(
        self, start, node_of, group_of, groups, by_kind, near, partner,
        Space space, squared, double coincident, double beta,
    ):
        cdef Py_ssize_t i
        self.start, self.node_of, self.group_of, self.groups = start, node_of, group_of, groups
        self.by_kind, self.near, self.partner = by_kind, near, partner
        self.neighbor = empty(len(partner), int32)
        for i in range(self.partner.shape[0]):
            self.neighbor[i] = self.node_of[self.partner[i]]
        self.space, self.has_matrix = space, squared is not None
        self.points = NULL if space is None else &space.points
        if self.has_matrix:
            self.squared = squared
        self.squared_coincident, self.exponent = coincident * coincident, -beta / 2
        # The less distance deters, the more often a distant stub is worth trying.
        self.uniform_share = pow(1 + beta, -4)
        self.far_share = self.uniform_share + (1 - self.uniform_share) / 4
        for i in range(LEVELS):
            self.hopeless[i] = pow(<double>i / LEVELS, -2 / beta) if i and beta else INFINITY
            self.certain[i] = max(1, pow((i + 1.000001) / LEVELS, -2 / beta)) if beta else INFINITY
        if space is not None and self.points.kind != TORUS and 2 <= self.points.dim <= 3:
            self.flat_dim = self.points.dim
        self.length = empty(len(partner))
        for i in range(self.partner.shape[0]):
            self.length[i] = self.squared_distance(self.node_of[i], self.neighbor[i])

    def restrain(self, const arc_t[::1] target, double unit, double[::1] pull not None):
        """Hold the histogram of edge lengths near that of the state `target`.

        The bins are laid out from the length `unit`. A bin that should have c edges and has c + x
        weighs exp(-pull x - x^2 / 2v), where v = (2 + c) / 8, well below the variance of a free
        count. No edge enters a bin beyond the longest edge's. `pull` has `BIN_COUNT` entries.
        """
        cdef Py_ssize_t i
        cdef bint beyond = True
        self.pull = pull
        self.bin_scale = 1.2 / (unit * unit)  # This keeps `unit` itself away from a bin's limits.
        for i in range(BINS):
            self.surplus[i] = 0
        self.count_lengths(target, -1)
        for i in reversed(range(BINS)):
            beyond = beyond and self.surplus[i] == 0
            self.stiffness[i] = 1e9 if beyond else 8 / (2 - self.surplus[i])
        self.count_lengths(self.partner, 1)

    def adapt(self, double gain):
        """Move each bin's `pull` against its surplus: a step of stochastic approximation."""
        cdef Py_ssize_t i
        for i in range(BINS):
            self.pull[i] += gain * self.stiffness[i] * self.surplus[i]

    cdef void count_lengths(self, const arc_t[::1] state, double sign) noexcept:
        cdef Py_ssize_t s
        for s in range(state.shape[0]):
            if s < state[s]:
                self.shift(self.squared_distance(self.node_of[s], self.node_of[state[s]]), sign)

    cdef inline double shift(self, double squared, double sign) noexcept nogil:
        """Count one edge more or less of this squared length. Returns the rise of the penalty."""
        cdef double scaled = squared * self.bin_scale
        cdef uint64_t index
        memcpy(&index, &scaled, sizeof(double))
        index = (index >> 51) % BINS
        self.surplus[index] += sign
        return sign * self.pull[index] + self.stiffness[index] * (sign * self.surplus[index] - 0.5)

    cdef inline double exchange(self, double a, double b, double c, double d) noexcept nogil:
        """Count the squared lengths c and d instead of a and b. Returns the penalty's rise."""
        cdef double rise = self.shift(a, -1)
        rise += self.shift(b, -1)
        rise += self.shift(c, 1)
        return rise + self.shift(d, 1)

    cdef inline double squared_distance(self, node_t u, node_t v) noexcept nogil:
        cdef const Points* points = self.points
        cdef double value = 1
        if points != NULL:
            value = squared_chord(points, point_of(points, u), point_of(points, v))
            if points.kind == SPHERE and value > FLAT:
                value = chord_to_distance(points, sqrt(value))
                value *= value
        elif self.has_matrix:
            value = self.squared[u, v]
        return value if value > 0 else self.squared_coincident

    cdef inline bint adjacent(self, node_t u, node_t v, int64_t* steps) noexcept nogil:
        cdef arc_t stub
        cdef int found = 0
        if self.start[u + 1] - self.start[u] > self.start[v + 1] - self.start[v]:
            u, v = v, u
        for stub in range(self.start[u], self.start[u + 1]):
            found |= self.neighbor[stub] == v
        steps[0] += self.start[u + 1] - self.start[u]
        return found

    cdef inline arc_t distant_index(self, arc_t stub, double how, double which) noexcept nogil:
        """The index in `by_kind` of a stub of this one's kind: anywhere, or at any scale."""
        cdef const arc_t* row = &self.groups[self.group_of[stub], 0]
        cdef int64_t index, reach, size = row[4] - row[3], own = row[2] + stub - row[0]
        if how < self.uniform_share:
            return row[3] + <arc_t>(which * size)
        # Each fourfold reach is half as likely, which keeps most steps within the cache.
        reach = <int64_t>32 << 2 * lowest_bit(low_bits(how) | 1 << 12)
        index = own + <int64_t>(which * (2 * reach + 1)) - reach
        return index if row[3] <= index < row[4] else own

    cdef void propose(
        self, const arc_t* stubs, const double* randoms, int count, arc_t* others
    ) noexcept nogil:
        """The second stub of each step. It is close by, except in the steps listed as distant."""
        cdef int[BATCH] distant
        cdef arc_t[BATCH] indices
        cdef int i, listed = 0
        cdef uint64_t choices = self.near.shape[1]
        cdef const arc_t* row
        cdef arc_t group
        for i in range(count):
            group = self.near[self.group_of[stubs[i]], low_bits(randoms[3 * i]) * choices // SPARE]
            prefetch(&self.groups[group, 0])
            others[i], distant[listed] = group, i
            listed += randoms[3 * i] < self.far_share
        for i in range(listed):
            indices[i] = self.distant_index(
                stubs[distant[i]], randoms[3 * distant[i]], randoms[3 * distant[i] + 1]
            )
            prefetch(&self.by_kind[indices[i]])
        for i in range(count):
            row = &self.groups[others[i], 0]
            others[i] = row[0] + <arc_t>(randoms[3 * i + 1] * row[1])
        for i in range(listed):
            others[distant[i]] = self.by_kind[indices[i]]

    cdef inline double squared_at_least(self, node_t u, node_t v) noexcept nogil:
        """A quick lower bound of `squared_distance`, which on the sphere is that of the chord."""
        if self.flat_dim == 0:
            return self.squared_distance(u, v)
        cdef const double* a = self.points.embedded + <Py_ssize_t>u * self.flat_dim
        cdef const double* b = self.points.embedded + <Py_ssize_t>v * self.flat_dim
        cdef double value = (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])
        if self.flat_dim == 3:
            value += (a[2] - b[2]) * (a[2] - b[2])
        return value

    cdef inline void fetch_stub(self, arc_t stub) noexcept nogil:
        prefetch(&self.node_of[stub])
        prefetch(&self.neighbor[stub])
        prefetch(&self.length[stub])
        prefetch(&self.partner[stub])

    cdef inline void fetch_node(self, node_t v) noexcept nogil:
        prefetch(&self.start[v])
        if self.points != NULL:
            prefetch(point_of(self.points, v))

    cdef inline void step(self, arc_t s, arc_t t, double random, int64_t* steps) noexcept nogil:
        cdef node_t a = self.node_of[s], b = self.neighbor[s]
        cdef node_t c = self.node_of[t], d = self.neighbor[t]
        cdef int level = <int>(random * LEVELS)
        cdef double ab = self.length[s], cd = self.length[t]
        cdef double ad = self.squared_at_least(a, d), cb = self.squared_at_least(c, b)
        cdef double growth = ad / ab * (cb / cd), rise
        cdef arc_t p, q
        # Most steps end here, on one branch.
        if (a == c) | (a == d) | (b == c) | (b == d) | (growth >= self.hopeless[level]):
            return
        if self.flat_dim and not ((0 < min(ad, cb)) & (max(ad, cb) <= FLAT)):
            ad, cb = self.squared_distance(a, d), self.squared_distance(c, b)
            growth = ad / ab * (cb / cd)
        if not growth < self.hopeless[level]:
            return
        if growth > self.certain[level] and random >= pow(growth, self.exponent):
            return
        if self.adjacent(a, d, steps) or self.adjacent(c, b, steps):
            return
        if self.bin_scale:
            rise = self.exchange(ab, cd, ad, cb)
            if rise > 0 and low_bits(random) >= exp(-rise) * SPARE:
                self.exchange(ad, cb, ab, cd)
                return
        p, q = self.partner[s], self.partner[t]
        self.partner[s], self.partner[q], self.partner[t], self.partner[p] = q, s, p, t
        self.neighbor[s], self.neighbor[q], self.neighbor[t], self.neighbor[p] = d, a, b, c
        self.length[s], self.length[q], self.length[t], self.length[p] = ad, ad, cb, cb

    def run(self, int64_t rounds, RandomStream stream not None):
        """Take two steps for each stub, `rounds` times."""
        cdef int64_t turns = 2 * self.partner.shape[0], left = turns * rounds, steps = 0, turn = 0
        cdef double[3 * BATCH] randoms
        cdef arc_t[BATCH] stubs, others
        cdef int i, count
        with nogil:
            while left > 0:
                count = min(BATCH, left)
                left -= count
                draw_randoms(stream, randoms, 3 * BATCH)
                for i in range(count):
                    stubs[i] = min(turn, turns - 1 - turn)
                    turn = 0 if turn == turns - 1 else turn + 1
                self.propose(stubs, randoms, count, others)
                for i in range(count):
                    if i + 2 * AHEAD < count:
                        self.fetch_stub(others[i + 2 * AHEAD])
                        self.fetch_node(self.node_of[others[i + AHEAD]])
                        self.fetch_node(self.neighbor[others[i + AHEAD]])
                    self.step(stubs[i], others[i], randoms[3 * i + 2], &steps)
                poll_interrupt(&steps, 4 * count)
