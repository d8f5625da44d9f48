"""The paths that the arcs of a customized contraction hierarchy stand for: their number and flow.

An arc's paths are its own edge and, for each lower triangle that is as short, the products of the
paths of the other two arcs (Dibbelt, Strasser and Wagner, 2016). Both passes take time linear in
the number of triangles. Each argument holds one array for an undirected graph, and for a directed
one the upward and the downward array.
"""

from libc.math cimport NAN
from libc.stdint cimport int64_t

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView
from _nx_spatial.separators.workspace cimport Tolerance, tie_limit


cdef struct BothWays:
    double* up
    double* down


cdef BothWays both_ways(object arrays) except *:
    return BothWays(<double*>data_of(arrays[0]), <double*>data_of(arrays[len(arrays) - 1]))


cdef inline void visit(
    double* paths, double* flows, arc_t side, double* paths_in, double* flows_in, arc_t first,
    arc_t second,
) noexcept nogil:
    """Handle the triangle that goes down arc `first` and up arc `second`, in place of `side`."""
    if flows == NULL:
        paths[side] += paths_in[first] * paths[second]
    else:
        flows_in[first] += flows[side] * paths[second]
        flows[second] += flows[side] * paths_in[first]


cdef int visit_triangles(
    CsrView g, BothWays length, BothWays paths, BothWays flows, Tolerance tolerance, double doubt
) except -1 nogil:
    """Count the paths from the bottom up or, given `flows`, pass those on from the top down."""
    cdef bint directed = length.up != length.down
    cdef int64_t steps = 0
    cdef arc_t low, high, side, end
    cdef node_t turn, v
    cdef double offer, limit
    for turn in range(g.n):
        v = turn if flows.up == NULL else g.n - 1 - turn
        end = g.start[v + 1]
        for low in range(g.start[v], end - 1):
            side = g.start[g.target[low]]
            for high in range(low + 1, end):
                while g.target[side] != g.target[high]:
                    side += 1
                offer = length.down[low] + length.up[high]
                limit = tie_limit(tolerance, length.up[side])
                if offer <= limit:
                    visit(paths.up, flows.up, side, paths.down, flows.down, low, high)
                elif offer <= limit + doubt:
                    paths.up[side] = NAN
                if directed:
                    offer = length.up[low] + length.down[high]
                    limit = tie_limit(tolerance, length.down[side])
                    if offer <= limit:
                        visit(paths.down, flows.down, side, paths.up, flows.up, low, high)
                    elif offer <= limit + doubt:
                        paths.down[side] = NAN
            poll_interrupt(&steps, end - low)
    return 0


def count_paths(Csr upward, lengths, paths, tolerance, double doubt):
    """Add the paths through lower nodes to `paths`, which so far counts the graph's own arcs.

    The count is NaN where some path misses a tie by at most `doubt`.
    """
    cdef BothWays length = both_ways(lengths), counts = both_ways(paths)
    cdef Tolerance ties = Tolerance(tolerance[0], tolerance[1])
    with nogil:
        visit_triangles(upward.rows, length, counts, BothWays(NULL, NULL), ties, doubt)


def unpack_flows(Csr upward, lengths, paths, flows, tolerance):
    """Add to `flows`, which is what each path of an arc carries, its share in longer arcs."""
    cdef BothWays length = both_ways(lengths), counts = both_ways(paths), flow = both_ways(flows)
    cdef Tolerance ties = Tolerance(tolerance[0], tolerance[1])
    with nogil:
        visit_triangles(upward.rows, length, counts, flow, ties, 0)
