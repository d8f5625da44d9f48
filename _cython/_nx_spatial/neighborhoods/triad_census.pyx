"""The triad census from degrees and triangles (Chiba and Nishizeki, 1985), in O(arboricity x m).

Only triangles are listed, each from its node of least degree. Triads with one or two linked pairs
follow from the degrees, once the triangles' share is taken off.

A dyad from u to v has bit 0 for the arc from u, and bit 1 for the arc from v. The pattern of a
triad is its three dyads, read round it, as the digits of a number in base 4.
"""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView


# Each linked pair once, in the row of its end of lesser degree: first[v] <= a < last[v].
cdef struct Dyads:
    node_t n
    arc_t* first
    arc_t* last
    node_t* target
    uint8_t* dyad


cdef inline int _pattern(int first, int second, int third) noexcept nogil:
    return 16 * first + 4 * second + third


cdef inline int _reversed(int dyad) noexcept nogil:
    return dyad >> 1 | (dyad & 1) << 1


cdef inline bint _is_lower(const arc_t* degree, node_t u, node_t v) noexcept nogil:
    return degree[u] < degree[v] + (u < v)


cdef int _orient(CsrView g, Arena arena, Dyads* d) except -1 nogil:
    cdef arc_t* degree = <arc_t*>arena.zeros(g.n, sizeof(arc_t))
    cdef uint8_t* seen = <uint8_t*>arena.zeros(g.n, 1)
    cdef node_t u, v
    cdef arc_t a, end
    cdef bint lower
    d.n = g.n
    d.first = <arc_t*>arena.zeros(g.n + 1, sizeof(arc_t))
    d.last = <arc_t*>arena.empty(g.n, sizeof(arc_t))
    d.target = <node_t*>arena.empty(g.start[g.n], sizeof(node_t))
    d.dyad = <uint8_t*>arena.empty(g.start[g.n], 1)
    for u in range(g.n):
        degree[u] += g.start[u + 1] - g.start[u]
        for v in g.target[g.start[u]:g.start[u + 1]]:
            degree[v] += 1
    for u in range(g.n):
        for v in g.target[g.start[u]:g.start[u + 1]]:
            d.first[(u if _is_lower(degree, u, v) else v) + 1] += u != v
    for u in range(g.n):
        d.last[u] = d.first[u]
        d.first[u + 1] += d.first[u]
    for u in range(g.n):
        for v in g.target[g.start[u]:g.start[u + 1]]:
            if u != v:
                lower = _is_lower(degree, u, v)
                a = d.last[u if lower else v]
                d.last[u if lower else v] = a + 1
                d.target[a], d.dyad[a] = v if lower else u, 2 - lower
    for u in range(g.n):  # Two opposite arcs become one dyad.
        end = d.first[u]
        for a in range(d.first[u], d.last[u]):
            v = d.target[a]
            d.target[end] = v
            end += seen[v] == 0
            seen[v] |= d.dyad[a]
        d.last[u] = end
        for a in range(d.first[u], end):
            d.dyad[a] = seen[d.target[a]]
            seen[d.target[a]] = 0
    return 0


cdef int _add_open(const Dyads* d, Arena arena, int64_t* counts) except -1 nogil:
    """Count the triads with one or two linked pairs as if there were no triangles."""
    cdef node_t* kinds = <node_t*>arena.zeros(d.n, 4 * sizeof(node_t))
    cdef Py_ssize_t u
    cdef arc_t a
    cdef int x, y
    cdef int64_t here, degree
    for u in range(d.n):
        for a in range(d.first[u], d.last[u]):
            kinds[4 * u + d.dyad[a]] += 1
            kinds[4 * <Py_ssize_t>d.target[a] + _reversed(d.dyad[a])] += 1
            counts[_pattern(d.dyad[a], 0, 0)] += d.n
    for u in range(d.n):
        degree = kinds[4 * u + 1] + kinds[4 * u + 2] + kinds[4 * u + 3]
        for x in range(1, 4):
            here = kinds[4 * u + x]
            counts[_pattern(x, 0, 0)] -= here * degree
            counts[_pattern(_reversed(x), x, 0)] += here * (here - 1) // 2
            for y in range(1, x):
                counts[_pattern(_reversed(x), y, 0)] += here * kinds[4 * u + y]
    return 0


cdef int _add_triangles(const Dyads* d, Arena arena, int64_t* counts) except -1 nogil:
    cdef uint8_t* closing = <uint8_t*>arena.zeros(d.n, 1)
    cdef int64_t triangles[64]
    cdef int64_t steps = 0, found
    cdef node_t u, v
    cdef arc_t a, b
    cdef int x, y, z
    memset(triangles, 0, sizeof(triangles))
    for u in range(d.n):
        for a in range(d.first[u], d.last[u]):
            closing[d.target[a]] = _reversed(d.dyad[a])
        for a in range(d.first[u], d.last[u]):
            v, x = d.target[a], d.dyad[a]
            for b in range(d.first[v], d.last[v]):
                triangles[_pattern(x, d.dyad[b], closing[d.target[b]])] += 1
            poll_interrupt(&steps, 1 + d.last[v] - d.first[v])
        for a in range(d.first[u], d.last[u]):
            closing[d.target[a]] = 0
    for x in range(1, 4):
        for y in range(1, 4):
            for z in range(1, 4):
                found = triangles[_pattern(x, y, z)]
                counts[_pattern(x, y, z)] += found
                _correct_corner(counts, x, y, found)
                _correct_corner(counts, y, z, found)
                _correct_corner(counts, z, x, found)
    return 0


cdef inline void _correct_corner(int64_t* counts, int x, int y, int64_t found) noexcept nogil:
    """A triangle's corner is no open triad, and its third node was taken off the dyad x twice."""
    counts[_pattern(x, y, 0)] -= found
    counts[_pattern(x, 0, 0)] += found


def count_patterns(Csr csr not None):
    """64 numbers, whose sum over the patterns of one type is the number of its triads.

    Loops are ignored, and triads without an arc are not counted.
    """
    cdef Arena arena = Arena()
    cdef int64_t counts[64]
    cdef Dyads dyads
    memset(counts, 0, sizeof(counts))
    with nogil:
        _orient(csr.rows, arena, &dyads)
        _add_open(&dyads, arena, counts)
        _add_triangles(&dyads, arena, counts)
    return [counts[pattern] for pattern in range(64)]
