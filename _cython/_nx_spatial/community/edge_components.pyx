"""The connected components that are left when an edge is removed, for Girvan and Newman (2002).

Every component keeps its nodes, rows and edges in the order that the whole graph had them, which is
the order in which networkx adds up. Both methods are one breadth-first search, in O(n + m) time in
the component. They differ from the plain one: `split` skips an edge, and `sides` tracks two roots.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

from numpy import empty, int32


cdef struct PartWriter:
    node_t n
    arc_t arcs
    int32_t edge_count
    arc_t* start
    node_t* target
    int32_t* edge_of_arc
    node_t* nodes
    int32_t* edges


@cython.final
cdef class EdgeComponent:
    """A component, with the indices that its nodes and edges have in the whole graph."""

    cdef readonly Csr csr
    cdef readonly object edge_of_arc, nodes, edges, visited

    def __init__(self, Csr csr, edge_of_arc, nodes, edges, visited):
        self.csr, self.edge_of_arc = csr, edge_of_arc
        self.nodes, self.edges, self.visited = nodes, edges, visited

    def sides(self, int32_t edge):
        """For each end of an edge, 1 at the nodes that are fewer hops from it than from the other.

        Only shortest paths from one side to the other can use the edge. The smaller comes first.
        """
        cdef CsrView g = self.csr.rows
        cdef const int32_t* edge_of_arc = <int32_t*>data_of(self.edge_of_arc)
        cdef Arena arena = Arena()
        cdef node_t* queue = <node_t*>arena.empty(g.n + 1, sizeof(node_t))
        cdef uint8_t* unseen = <uint8_t*>arena.empty(g.n, 1)
        cdef uint8_t* nearest = <uint8_t*>arena.zeros(g.n, 1)  # a bit for each end
        cdef node_t u, v, head = 0, tail = 0, level_end, lead = 0
        cdef arc_t a
        for a in range(g.start[g.n]):
            if edge_of_arc[a] == edge:
                queue[tail] = g.target[a]
                nearest[g.target[a]] = 1 << tail
                tail += 1
        memset(unseen, 3, g.n)
        while head < tail:
            level_end = tail
            for v in queue[head:level_end]:
                unseen[v] = 0
            for v in queue[head:level_end]:
                for u in g.target[g.start[v]:g.start[v + 1]]:
                    queue[tail] = u
                    tail += nearest[u] == 0
                    nearest[u] |= nearest[v] & unseen[u]
            head = level_end

        first, second = empty(g.n), empty(g.n)
        cdef double* near_first = <double*>data_of(first)
        cdef double* near_second = <double*>data_of(second)
        for v in range(g.n):
            near_first[v], near_second[v] = nearest[v] == 1, nearest[v] == 2
            lead += (nearest[v] == 1) - (nearest[v] == 2)
        return (first, second) if lead <= 0 else (second, first)

    def split(self, int32_t removed):
        """The components that are left without the edge of index `removed`, by first node."""
        cdef CsrView g = self.csr.rows
        cdef const int32_t* edge_of_arc = <int32_t*>data_of(self.edge_of_arc)
        cdef const node_t* nodes = <node_t*>data_of(self.nodes)
        cdef const int32_t* edges = <int32_t*>data_of(self.edges)
        cdef Arena arena = Arena()
        cdef node_t* queue = <node_t*>arena.empty(g.n, sizeof(node_t))
        cdef node_t* label = <node_t*>arena.zeros(g.n, sizeof(node_t))
        cdef node_t* new_node = <node_t*>arena.empty(g.n, sizeof(node_t))
        cdef int32_t* new_edge = <int32_t*>arena.empty(len(self.edges), sizeof(int32_t))
        cdef PartWriter* writers = <PartWriter*>arena.empty(g.n + 1, sizeof(PartWriter))
        cdef PartWriter* to
        cdef node_t root, u, v, head, tail, count = 0
        cdef arc_t a, arcs, loops
        components = []
        for root in range(g.n):
            if label[root]:
                continue
            count += 1
            queue[0], label[root] = root, count
            head, tail, arcs, loops = 0, 1, 0, 0
            while head < tail:
                v = queue[head]
                queue[head] = nodes[v]
                head += 1
                for a in range(g.start[v], g.start[v + 1]):
                    if edge_of_arc[a] == removed:
                        continue
                    u = g.target[a]
                    arcs += 1
                    loops += u == v
                    if not label[u]:
                        queue[tail], label[u] = u, count
                        tail += 1
            components.append(allocate(&writers[count], queue, tail, arcs, (arcs + loops) // 2))

        for v in range(g.n):
            to = &writers[label[v]]
            new_node[v], to.nodes[to.n] = to.n, nodes[v]
            to.n += 1
        for v in range(g.n):
            to = &writers[label[v]]
            for a in range(g.start[v], g.start[v + 1]):
                if edge_of_arc[a] == removed:
                    continue
                if g.target[a] >= v:
                    new_edge[edge_of_arc[a]] = to.edge_count
                    to.edges[to.edge_count] = edges[edge_of_arc[a]]
                    to.edge_count += 1
                to.target[to.arcs] = new_node[g.target[a]]
                to.edge_of_arc[to.arcs] = new_edge[edge_of_arc[a]]
                to.arcs += 1
            to.start[new_node[v] + 1] = to.arcs
        return components


cdef allocate(PartWriter* to, const node_t* visited, node_t n, arc_t arcs, int32_t edges):
    cdef Csr csr = Csr(empty(n + 1, int32), empty(arcs, int32))
    cdef EdgeComponent component = EdgeComponent(
        csr, empty(arcs, int32), empty(n, int32), empty(edges, int32), [v for v in visited[:n]]
    )
    to[0] = PartWriter(
        0, 0, 0, <arc_t*>csr.rows.start, <node_t*>csr.rows.target,
        <int32_t*>data_of(component.edge_of_arc), <node_t*>data_of(component.nodes),
        <int32_t*>data_of(component.edges),
    )
    to.start[0] = 0
    return component
