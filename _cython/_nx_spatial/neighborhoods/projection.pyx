"""The edges of a bipartite projection, by Gustavson's sparse product (1978), a row at a time.

The time is linear in the two-step paths from the sources, and no other part of the graph is read.
Paths are counted in arrays. Only the distinct ends of a source's paths enter a real set, in the
order in which networkx meets them, since that set orders the result.
"""

cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport int64_t
from libc.string cimport memset

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.summation cimport Sum, new_sum, sum_add, sum_value
from _nx_spatial.base.typedefs cimport KIND_FLOAT, MAX_INDEX, arc_t, node_t
from _nx_spatial.bridge.lazy_csr cimport BACKWARD, FORWARD, LazyCsr, LazyRows

cdef enum:
    UNWEIGHTED
    SHARED
    COLLABORATION
    JACCARD
    OVERLAP

cdef tuple WEIGHTINGS = (None, "shared", "collaboration", "jaccard", "overlap")


cdef struct Tally:
    node_t paths  # from the current source
    node_t sources  # how many sources have this node in their rows
    bint is_source, is_done
    Sum strength


@cython.final
cdef class Projection:
    """The lists `tails`, `heads` and `weights`, in which an undirected edge stands once.

    `arcs` are on dicts. `require` is told how many edges there are at least, as that number grows.
    """

    cdef readonly list tails, heads, weights
    cdef LazyCsr arcs
    cdef LazyRows* rows
    cdef Arena arena
    cdef Tally* tally
    cdef Py_ssize_t capacity
    cdef int weighting
    cdef int64_t steps

    def __init__(self, LazyCsr arcs not None, list sources not None, weighting, require):
        cdef node_t u
        cdef Py_ssize_t checked = 100_000
        self.arcs, self.rows, self.arena = arcs, arcs.sides[FORWARD], Arena()
        self.weighting = WEIGHTINGS.index(weighting)
        self.tails, self.heads, self.weights = [], [], []
        require(self._read_around(sources))
        for source in sources:
            u = self._number(source)
            if not self.tally[u].is_done:
                self._add_edges(source, u, self._ends(source, u))
                self.tally[u].is_done = True
            if len(self.tails) > checked:
                require(len(self.tails))
                checked += checked // 4

    cdef inline int _cover(self) except -1:
        """Have a tally for every node that has a number."""
        cdef Py_ssize_t before = self.capacity
        if len(self.arcs.nodes) > before:
            self.tally = <Tally*>with_capacity(
                self.arena, self.tally, before, &self.capacity, len(self.arcs.nodes), sizeof(Tally)
            )
            memset(self.tally + before, 0, (self.capacity - before) * sizeof(Tally))
        return 0

    cdef inline node_t _number(self, node) except -1:
        cdef node_t v = self.arcs.number(node)
        self._cover()
        return v

    cdef inline arc_t _degree(self, int side, node_t v) except -1:
        """The length of a row, which is read if need be."""
        cdef LazyRows* rows = self.arcs.sides[side]
        if rows.first[v] < 0:
            self.arcs.read(side, &v, 1, MAX_INDEX, True)
            self._cover()
            poll_interrupt(&self.steps, 8 + rows.last[v] - rows.first[v])
        return rows.last[v] - rows.first[v]

    cdef int64_t _read_around(self, list sources) except -1:
        """Read the rows within two steps, and return how many edges one middle node forces."""
        cdef int64_t degree, most = 0
        cdef node_t u, middle
        cdef arc_t a
        for source in sources:
            u = self._number(source)
            if self.tally[u].is_source:
                continue
            self.tally[u].is_source = True
            self._degree(FORWARD, u)
            for a in range(self.rows.first[u], self.rows.last[u]):
                middle = self.rows.target[a]
                degree = self._degree(FORWARD, middle)
                self.tally[middle].sources += 1
                most = max(most, self.tally[middle].sources * (degree - 1) // 2)
        return most

    cdef set _ends(self, source, node_t u):
        """Tally the two-step paths from u, and return their other ends."""
        cdef set ends = set(), middles
        cdef bint skips_source = self.weighting == UNWEIGHTED or self.weighting == COLLABORATION
        cdef arc_t a
        self._degree(FORWARD, u)
        self.tally[u].paths = skips_source  # Otherwise it enters the set, and shifts others.
        if self.weighting == UNWEIGHTED:
            for a in range(self.rows.first[u], self.rows.last[u]):
                self._step(self.rows.target[a], ends)
        else:
            middles = set()
            for a in range(self.rows.first[u], self.rows.last[u]):
                middles.add(<object>self.rows.label[a])
            for middle in middles:
                self._step(self._number(middle), ends)
        self.tally[u].paths = 0
        return ends if skips_source else ends - {source}

    cdef int _step(self, node_t middle, set ends) except -1:
        cdef arc_t a, degree = self._degree(FORWARD, middle), first = self.rows.first[middle]
        cdef const node_t* target = self.rows.target
        cdef PyObject** label = self.rows.label
        cdef Tally* tally = self.tally
        cdef Tally* end
        cdef bint shares = self.weighting == COLLABORATION and degree > 1
        cdef double share = 1.0 / (degree - 1) if shares else 0
        for a in range(first, first + degree):
            end = &tally[target[a]]
            if end.paths == 0:
                ends.add(<object>label[a])
                end.strength = new_sum()
            end.paths += 1
            if shares:
                sum_add(&end.strength, share, KIND_FLOAT)
        return poll_interrupt(&self.steps, 4 + degree)

    cdef int _add_edges(self, source, node_t u, set ends) except -1:
        cdef node_t v
        for end in ends:
            v = self._number(end)
            if self.arcs.directed or not self.tally[v].is_done:
                self.tails.append(source)
                self.heads.append(end)
                if self.weighting != UNWEIGHTED:
                    self.weights.append(self._weight(u, v))
            self.tally[v].paths = 0
        return poll_interrupt(&self.steps, 8 * len(ends))

    cdef object _weight(self, node_t u, node_t v):
        cdef node_t shared = self.tally[v].paths
        if self.weighting == SHARED:
            return shared
        if self.weighting == COLLABORATION:
            if self.tally[v].strength.kind == KIND_FLOAT:
                return sum_value(&self.tally[v].strength)
            return 0
        cdef arc_t out = self._degree(FORWARD, u), into = self._degree(BACKWARD, v)
        if self.weighting == JACCARD:
            return <double>shared / (out + into - shared)
        return <double>shared / min(out, into)
