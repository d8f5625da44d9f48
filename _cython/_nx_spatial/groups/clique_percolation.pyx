"""Clique percolation (Palla and others, 2005): cliques that overlap enough form one community.

A breadth-first search finds the overlaps through each node's list of cliques, from which those
already reached are dropped. The graph of the cliques is never built. The time is at most the sum,
over the nodes, of the squared number of their cliques, and the memory is linear.

The order within a community is that of a union over a real set of its cliques. So they are
reached in networkx's order: earlier cliques first, and later ones as a set of all that touch.
"""

cimport cython
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView


@cython.final
cdef class _Overlaps:
    cdef CsrView nodes_of, cliques_of
    cdef node_t* unreached  # the rows of `cliques_of`, which shrink
    cdef node_t* left  # the length of each such row
    cdef node_t* shared  # for each clique, zero between calls
    cdef node_t* touched
    cdef node_t* listed_for  # for each clique, one more than the last whose set it was put in
    cdef char* reached
    cdef int64_t steps

    cdef list reach_from(self, node_t clique, node_t overlap):
        """The cliques not reached before that share at least `overlap` nodes with this one."""
        cdef CsrView g = self.nodes_of
        cdef node_t count = 0, hub = -1, kept, other, i, v
        cdef node_t* row
        cdef list found = []
        cdef arc_t a
        # Where one shared node is too few, the longest list need not be read.
        for a in range(g.start[clique], g.start[clique + 1] if overlap > 1 else 0):
            if hub < 0 or self.left[g.target[a]] > self.left[hub]:
                hub = g.target[a]
        for a in range(g.start[clique], g.start[clique + 1]):
            v, kept = g.target[a], 0
            if v == hub:
                continue
            row = self.unreached + self.cliques_of.start[v]
            self.steps += self.left[v] + 8
            for i in range(self.left[v]):
                other = row[kept] = self.touched[count] = row[i]
                if not self.reached[other]:
                    kept += 1
                    count += self.shared[other] == 0
                    self.shared[other] += 1
            self.left[v] = kept
        for i in range(count):
            other = self.touched[i]
            kept, self.shared[other] = self.shared[other], 0
            if kept == overlap - 1:
                for a in range(g.start[other], g.start[other + 1]):
                    kept += g.target[a] == hub
            if kept >= overlap:
                self.reached[other] = True
                found.append(other)
        poll_interrupt(&self.steps, count)
        return found

    cdef set touching(self, node_t clique, list cliques):
        """The set of the other cliques that share a node with this one, filled node by node."""
        cdef set found = set()
        cdef node_t other, v
        cdef arc_t a, b
        self.listed_for[clique] = clique + 1
        for a in range(self.nodes_of.start[clique], self.nodes_of.start[clique + 1]):
            v = self.nodes_of.target[a]
            poll_interrupt(&self.steps, self.cliques_of.start[v + 1] - self.cliques_of.start[v])
            for b in range(self.cliques_of.start[v], self.cliques_of.start[v + 1]):
                other = self.cliques_of.target[b]
                if self.listed_for[other] != clique + 1:
                    self.listed_for[other] = clique + 1
                    found.add(cliques[other])
        return found


def percolate(list cliques not None, Csr incidence not None, node_t overlap):
    """The communities of some distinct frozensets, in the order of their first cliques.

    Row i of `incidence` has the indices of the nodes of clique i, in its order. Any further rows
    are empty.
    """
    cdef Csr transposed = incidence.transposed()
    cdef _Overlaps overlaps = _Overlaps()
    cdef Arena arena = Arena()
    cdef node_t count = len(cliques), first, clique, other, v
    cdef list communities = [], queue, found
    cdef dict later
    overlaps.nodes_of, overlaps.cliques_of = incidence.rows, transposed.rows
    overlaps.unreached = <node_t*>arena.empty(incidence.arcs, sizeof(node_t))
    memcpy(overlaps.unreached, transposed.rows.target, incidence.arcs * sizeof(node_t))
    overlaps.left = <node_t*>arena.empty(incidence.n, sizeof(node_t))
    for v in range(incidence.n):
        overlaps.left[v] = transposed.rows.start[v + 1] - transposed.rows.start[v]
    overlaps.shared = <node_t*>arena.zeros(count, sizeof(node_t))
    overlaps.touched = <node_t*>arena.empty(count + 1, sizeof(node_t))
    overlaps.listed_for = <node_t*>arena.zeros(count, sizeof(node_t))
    overlaps.reached = <char*>arena.zeros(count, 1)
    for first in range(count):
        if overlaps.reached[first]:
            continue
        overlaps.reached[first], queue = True, [first]
        for clique in queue:
            found, later = overlaps.reach_from(clique, overlap), {}
            found.sort()
            for other in found:
                if other < clique:
                    queue.append(other)
                else:
                    later[cliques[other]] = other
            if len(later) > 1:
                queue += map(later.get, filter(later.get, overlaps.touching(clique, cliques)))
            else:
                queue += later.values()
        communities.append(frozenset.union(*{cliques[other] for other in queue}))
    return communities
