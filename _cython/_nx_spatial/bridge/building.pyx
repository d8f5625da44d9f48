"""networkx's adjacency dicts from arrays of edges, as adding the edges one by one leaves them.

Adding edges in turn visits two random dicts for each, and grows every dict several times. Here a
stable counting sort groups the arcs by row first, so each dict is made once, at its final size,
and filled while it is in the cache. Repeated pairs are found by marks in an array, not by hashing.
"""

cimport cython
from cpython.dict cimport PyDict_Update
from cpython.object cimport PyObject
from libc.stdint cimport int32_t, int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport prefetch
from _nx_spatial.base.cpython_layouts cimport presized_dict
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t


cdef enum:
    AHEAD = 8  # how many arcs ahead objects are fetched
    DICT_STEPS = 16  # what one insertion counts for, between looks for Ctrl-C

cdef struct Arc:
    node_t neighbor
    int32_t edge

cdef struct Mark:  # the last row in which a node was a neighbour, plus one, and by which edge
    node_t row
    int32_t edge


cdef inline int set_attributes(dict data, values, Py_ssize_t i) except -1:
    """`values` is None, a list of mappings, or a dict with a list for each attribute."""
    if type(values) is dict:
        for name, column in (<dict>values).items():
            data[name] = (<list>column)[i]
    elif values is not None:
        PyDict_Update(data, (<list>values)[i])
    return 0


def fill_nodes(dict node_dict, list nodes, values):
    """Give each node a dict of its attributes."""
    cdef int64_t steps = 0
    cdef Py_ssize_t v
    cdef dict data
    for v in range(len(nodes)):
        data = {}
        set_attributes(data, values, v)
        node_dict[nodes[v]] = data
        poll_interrupt(&steps, 4 * DICT_STEPS)


@cython.final
cdef class _Filler:
    cdef list nodes, keys
    cdef object values
    cdef bint multigraph
    cdef Py_ssize_t n, m
    cdef int64_t steps
    cdef Arena arena
    cdef int64_t* start
    cdef Arc* arcs
    cdef Mark* marks
    cdef PyObject** made  # by the first edge of each pair; a row owns the reference

    cdef int sort(self, const node_t* tail, const node_t* head, bint both_ways) except -1:
        """Group the arcs by tail, in the order of the edges."""
        cdef int64_t* start = <int64_t*>self.arena.zeros(self.n + 2, sizeof(int64_t))
        cdef Py_ssize_t e, v
        for e in range(self.m):
            if not (0 <= tail[e] < self.n and 0 <= head[e] < self.n):
                raise IndexError(f"edge {e} has an end that is not one of the {self.n} nodes")
            start[tail[e] + 2] += 1
            start[head[e] + 2] += both_ways and head[e] != tail[e]
            poll_interrupt(&self.steps, 1)
        for v in range(self.n):
            start[v + 2] += start[v + 1]
        for e in range(self.m):
            self.arcs[start[tail[e] + 1]] = Arc(head[e], e)
            start[tail[e] + 1] += 1
            if both_ways and head[e] != tail[e]:
                self.arcs[start[head[e] + 1]] = Arc(tail[e], e)
                start[head[e] + 1] += 1
            poll_interrupt(&self.steps, 2)
        self.start = start
        self.marks = <Mark*>self.arena.zeros(self.n, sizeof(Mark))
        return 0

    cdef inline int add(self, dict pair, Py_ssize_t e) except -1:
        """Record an edge in what its ends share: its attributes, or a multigraph's dict of keys."""
        cdef dict data = pair
        if self.multigraph:
            key = len(pair) if self.keys is None else self.keys[e]
            data = pair.setdefault(key, {})
        return set_attributes(data, self.values, e)

    cdef int fill(self, dict adj, bint directed, bint backward) except -1:
        """Make the rows. The first row to meet a pair records all the edges of that pair."""
        cdef int64_t a, end = self.start[self.n]
        cdef node_t v
        cdef Arc arc
        cdef Mark* mark
        cdef dict row, pair
        cdef bint first_meeting
        for v in range(self.n):
            row = presized_dict(self.start[v + 1] - self.start[v])
            adj[self.nodes[v]] = row
            for a in range(self.start[v], self.start[v + 1]):
                if a + 2 * AHEAD < end:
                    arc = self.arcs[a + 2 * AHEAD]
                    prefetch(&self.made[arc.edge])
                    prefetch(&self.marks[arc.neighbor])
                    arc = self.arcs[a + AHEAD]
                    prefetch(self.made[arc.edge])
                    prefetch(<PyObject*>self.nodes[arc.neighbor])
                arc = self.arcs[a]
                mark = &self.marks[arc.neighbor]
                first_meeting = not backward if directed else v <= arc.neighbor
                if mark.row != v + 1:
                    mark[0] = Mark(v + 1, arc.edge)
                    pair = {} if first_meeting else <dict>self.made[arc.edge]
                    row[self.nodes[arc.neighbor]] = pair
                    self.made[arc.edge] = <PyObject*>pair
                if first_meeting:
                    self.add(<dict>self.made[mark.edge], arc.edge)
                poll_interrupt(&self.steps, DICT_STEPS)
            poll_interrupt(&self.steps, DICT_STEPS)
        return 0


def fill_edges(
    dict successors, dict predecessors, list nodes, tails, heads, bint multigraph, list keys, values
):
    """Fill empty adjacency dicts, which are one and the same for an undirected graph."""
    cdef bint directed = successors is not predecessors
    cdef const node_t* tail = <node_t*>data_of(tails)
    cdef const node_t* head = <node_t*>data_of(heads)
    cdef _Filler filler = _Filler.__new__(_Filler)
    filler.nodes, filler.keys, filler.values, filler.multigraph = nodes, keys, values, multigraph
    filler.n, filler.m, filler.arena = len(nodes), len(tails), Arena()
    filler.arcs = <Arc*>filler.arena.empty(filler.m * (1 if directed else 2), sizeof(Arc))
    filler.made = <PyObject**>filler.arena.zeros(filler.m, sizeof(PyObject*))
    filler.sort(tail, head, not directed)
    filler.fill(successors, directed, False)
    if directed:
        filler.sort(head, tail, False)
        filler.fill(predecessors, True, True)
