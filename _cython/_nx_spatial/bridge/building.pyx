"""Builds networkx's adjacency dicts from arrays of edges, in linear time.

The dicts end as adding the edges one by one would leave them. That visits two random dicts for
each edge, and grows every dict several times. Here a stable counting sort groups the arcs by row
first, so each dict is made once, at its final size, and filled while it is in the cache. Repeated
pairs are found by marks in an array, not by hashing.
"""

cimport cython
from cpython.dict cimport PyDict_Update
from cpython.object cimport PyObject
from libc.stdint cimport int32_t, int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport prefetch
from _nx_spatial.base.counting_sort cimport count_key, next_index, sum_counts
from _nx_spatial.base.cpython_layouts cimport presized_dict
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.bridge.fetching cimport fetch_contents, item_of


cdef enum:
    AHEAD = 8  # how many arcs ahead objects are fetched
    DICT_STEPS = 16  # what one insertion counts for, between looks for Ctrl-C

cdef struct RowItem:
    node_t neighbor
    int32_t edge

cdef struct LastSeen:  # the last row in which a node was a neighbor, plus one, and the edge
    node_t row
    int32_t edge


cdef inline int set_attributes(dict data, values, Py_ssize_t i) except -1:
    """`values` is None, a list of mappings, or a dict with a list for each attribute."""
    if type(values) is dict:
        for name, column in (<dict>values).items():
            data[name] = (<list>column)[i]
    elif values is not None and (<list>values)[i] is not data:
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
cdef class _RowFiller:
    cdef list nodes, keys, labels
    cdef object values
    cdef dict updates
    cdef bint multigraph, rekey, adopt
    cdef const node_t* head
    cdef Py_ssize_t n, m
    cdef int64_t steps
    cdef Arena arena
    cdef arc_t* start
    cdef RowItem* arcs
    cdef LastSeen* marks
    cdef PyObject** made  # the dict of each pair, under its first edge; a row owns it

    cdef int sort(self, const node_t* tail, const node_t* head, bint both_ways) except -1:
        """Group the arcs by tail, in the order of the edges."""
        cdef arc_t* start = <arc_t*>self.arena.zeros(self.n + 2, sizeof(arc_t))
        cdef Py_ssize_t e
        for e in range(self.m):
            if not (0 <= tail[e] < self.n and 0 <= head[e] < self.n):
                raise IndexError(f"edge {e} has an end that is not one of the {self.n} nodes")
            count_key(start, tail[e])
            if both_ways and head[e] != tail[e]:
                count_key(start, head[e])
            poll_interrupt(&self.steps, 1)
        sum_counts(start, self.n)
        for e in range(self.m):
            self.arcs[next_index(start, tail[e])] = RowItem(head[e], e)
            if both_ways and head[e] != tail[e]:
                self.arcs[next_index(start, head[e])] = RowItem(tail[e], e)
            poll_interrupt(&self.steps, 2)
        self.start = start
        self.marks = <LastSeen*>self.arena.zeros(self.n, sizeof(LastSeen))
        return 0

    cdef inline dict new_data(self, Py_ssize_t e):
        return <dict?>(<list>self.values)[e] if self.adopt else {}

    cdef inline int add(self, dict pair, Py_ssize_t e) except -1:
        """Record an edge in what its ends share: its attributes, or a multigraph's dict of keys."""
        cdef dict data = pair
        if self.multigraph:
            key = None if self.keys is None else self.keys[e]
            if key is None or self.rekey:
                key = len(pair) if key is None else key
                while self.keys is not None and key in pair:
                    key = key + 1 if isinstance(key, (int, float)) else 1
                    poll_interrupt(&self.steps, DICT_STEPS)
            data = pair.setdefault(key, self.new_data(e))
        set_attributes(data, self.values, e)
        if self.updates is not None:
            for name, column in self.updates.items():
                if (<list>column)[e] is not None:
                    data[name] = (<list>column)[e]
        return 0

    cdef inline object label(self, RowItem arc, bint backward):
        """The object by which a row names its neighbor."""
        if self.labels is None:
            return self.nodes[arc.neighbor]
        cdef bint is_head = not backward and self.head[arc.edge] == arc.neighbor
        return self.labels[2 * <Py_ssize_t>arc.edge + is_head]

    cdef inline Py_ssize_t row_size(self, node_t v) noexcept:
        """The number of distinct neighbors. A file may list each edge many times."""
        cdef Py_ssize_t a, size = 0
        cdef LastSeen* mark
        for a in range(self.start[v], self.start[v + 1]):
            mark = &self.marks[self.arcs[a].neighbor]
            size += mark.row != -v - 1
            mark.row = -v - 1
        return size

    cdef int fill(self, dict adj, bint directed, bint backward) except -1:
        """Make the rows. The first row to meet a pair records all the edges of that pair."""
        cdef int64_t a, end = self.start[self.n]
        cdef node_t v
        cdef RowItem arc
        cdef LastSeen* mark
        cdef dict row, pair
        cdef bint first_meeting, copying = type(self.values) is list and not backward
        for v in range(self.n):
            row = presized_dict(self.row_size(v))
            adj[self.nodes[v]] = row
            for a in range(self.start[v], self.start[v + 1]):
                if a + 2 * AHEAD < end:
                    arc = self.arcs[a + 2 * AHEAD]
                    prefetch(&self.made[arc.edge])
                    prefetch(&self.marks[arc.neighbor])
                    if copying:
                        prefetch(item_of(<PyObject*>self.values, arc.edge))
                    arc = self.arcs[a + AHEAD]
                    if copying:
                        fetch_contents(item_of(<PyObject*>self.values, arc.edge), 0)
                    prefetch(self.made[arc.edge])
                    prefetch(item_of(<PyObject*>self.nodes, arc.neighbor))
                arc = self.arcs[a]
                mark = &self.marks[arc.neighbor]
                first_meeting = not backward if directed else v <= arc.neighbor
                if mark.row != v + 1:
                    mark[0] = LastSeen(v + 1, arc.edge)
                    if first_meeting:
                        pair = {} if self.multigraph else self.new_data(arc.edge)
                    else:
                        pair = <dict>self.made[arc.edge]
                    row[self.label(arc, backward)] = pair
                    self.made[arc.edge] = <PyObject*>pair
                if first_meeting:
                    self.add(<dict>self.made[mark.edge], arc.edge)
                poll_interrupt(&self.steps, DICT_STEPS)
            poll_interrupt(&self.steps, DICT_STEPS)
        return 0


def fill_edges(
    dict successors, dict predecessors, list nodes, tails, heads, bint multigraph, list keys,
    values, list labels=None, bint rekey=False, dict updates=None, bint adopt=False
):
    """Fill empty adjacency dicts, which are one and the same for an undirected graph.

    A key of None stands for the first free number. With `rekey`, an edge whose key is taken gets
    the next free number too. `labels` has each edge's tail and head as the rows should name them.
    `updates` has a list for each attribute, whose items are set after `values` unless None.
    With `adopt`, a list of `values` holds dicts that the graph may keep, in place of copies.
    """
    cdef bint directed = successors is not predecessors
    cdef const node_t* tail = <node_t*>data_of(tails)
    cdef const node_t* head = <node_t*>data_of(heads)
    cdef _RowFiller filler = _RowFiller()
    filler.nodes, filler.keys, filler.values, filler.multigraph = nodes, keys, values, multigraph
    filler.labels, filler.rekey, filler.head, filler.updates = labels, rekey, head, updates
    filler.adopt = adopt and type(values) is list
    filler.n, filler.m, filler.arena = len(nodes), len(tails), Arena()
    filler.arcs = <RowItem*>filler.arena.empty(filler.m * (2 - directed), sizeof(RowItem))
    filler.made = <PyObject**>filler.arena.zeros(filler.m, sizeof(PyObject*))
    filler.sort(tail, head, not directed)
    filler.fill(successors, directed, False)
    if directed:
        filler.sort(head, tail, False)
        filler.fill(predecessors, True, True)
