"""The path betweenness of a group's pairs (Puzis, Elovici and Dolev, 2007), and its updates.

For k members, making the table takes O(n k^2) time, and taking one member's paths out of it O(k^2).
The operations come in networkx's order, since group betweenness is a difference of sums. Every
square table is a contiguous array of doubles, with a row for the first member of a pair.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t

from numpy import zeros


def path_betweenness(table, members):
    """The shares of all shortest paths that pass one member and then another.

    `table` is the one that `fill_paths_to` makes for these `members`.
    """
    cdef Py_ssize_t source, x, y, n = len(table), k = len(members)
    cdef const node_t* member = <const node_t*>data_of(members)
    cdef const double* cells = <const double*>data_of(table)
    cdef const double* start
    cdef const double* middle
    cdef int64_t steps = 0
    result = zeros((k, k))
    cdef double* between = <double*>data_of(result)
    with nogil:
        for source in range(n):
            start = cells + 4 * k * source  # Its distances, then path counts, then dependencies.
            for x in range(k):
                middle = cells + 4 * k * member[x]
                for y in range(k):
                    if start[y] == start[x] + middle[y] and start[k + y]:
                        between[k * x + y] += (
                            start[2 * k + y] * start[k + x] * middle[k + y] / start[k + y]
                        )
                poll_interrupt(&steps, k)
    return result


def take_out_in_place(Py_ssize_t v, distances, counts, betweenness, ahead):
    """Take the paths through member v out of `counts` and `betweenness`, pair after pair.

    Later pairs see the changes to earlier ones. Row x of `ahead` has the order of x's pairs, and
    is padded with -1.
    """
    cdef Py_ssize_t x, y, xy, xv, vy, k = len(counts)
    cdef const double* d = <const double*>data_of(distances)
    cdef double* count = <double*>data_of(counts)
    cdef double* b = <double*>data_of(betweenness)
    cdef const node_t* order = <const node_t*>data_of(ahead)
    cdef double through
    cdef int64_t steps = 0
    for x in range(k):
        for y in order[k * x:k * x + k]:
            if y < 0:
                break
            xy, xv, vy = k * x + y, k * x + v, k * v + y
            if y != v and count[xv] and d[xv] == d[xy] + d[k * y + v]:
                b[xy] -= b[xv] * count[xy] * count[k * y + v] / count[xv]
            if x != v and count[vy] and d[vy] == d[k * v + x] + d[xy]:
                b[xy] -= b[vy] * count[k * v + x] * count[xy] / count[vy]
            if count[xy] and d[xy] == d[xv] + d[vy]:
                through = count[xv] * count[vy]
                b[xy] *= 1 - through / count[xy]
                count[xy] -= through
        poll_interrupt(&steps, k)


def taken_out(Py_ssize_t v, distances, counts, betweenness, reference):
    """New `counts` and `betweenness`, without the paths through member v.

    The share of a pair in the paths that start at v comes from the counts in `reference`. As in
    networkx, a path through v whose ends cannot be reached the other way round raises KeyError.
    """
    cdef Py_ssize_t x, y, xy, xv, vy, k = len(counts)
    result = counts.copy(), betweenness.copy()
    cdef const double* d = <const double*>data_of(distances)
    cdef const double* count = <const double*>data_of(counts)
    cdef const double* b = <const double*>data_of(betweenness)
    cdef const double* basis = <const double*>data_of(reference)
    cdef double* new_count = <double*>data_of(result[0])
    cdef double* new_b = <double*>data_of(result[1])
    cdef double share
    cdef int64_t steps = 0
    for x in range(k):
        for y in range(k):
            xy, xv, vy = k * x + y, k * x + v, k * v + y
            if not (count[xy] and count[xv] and count[vy]):
                continue
            if d[k * y + v] == INFINITY or d[k * v + x] == INFINITY:
                raise KeyError("a node of the group has no path back to one that reaches it")
            if d[xy] == d[xv] + d[vy]:
                share = count[xv] * count[vy] / count[xy]
                new_count[xy] *= 1 - share
                new_b[xy] -= b[xy] * share
            if y != v and d[xv] == d[xy] + d[k * y + v]:
                new_b[xy] -= b[xv] * (count[xy] * count[k * y + v] / count[xv])
            if x != v and d[vy] == d[k * v + x] + d[xy]:
                new_b[xy] -= b[vy] * (count[k * v + x] * basis[xy] / basis[vy])
        poll_interrupt(&steps, k)
    return result
