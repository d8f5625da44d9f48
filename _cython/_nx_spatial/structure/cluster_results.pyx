"""The results of the clustering functions as Python objects, in time linear in the graph."""

from cpython.object cimport PyObject

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.bridge.node_index cimport NodeIndex, number_of
from _nx_spatial.graph.csr cimport Csr, CsrView


def ratios(found, possible):
    """Each ``found / possible``, but the int 0 where `possible` is not positive."""
    cdef const double* top = <double*>data_of(found)
    cdef const double* bottom = <double*>data_of(possible)
    cdef Py_ssize_t v
    return [<object>(top[v] / bottom[v]) if bottom[v] > 0 else 0 for v in range(len(found))]


def histograms(NodeIndex node_index, Csr csr, values, neighbor_sets, histogram_type):
    """For each node, how many of its arcs have each whole value, as a subclass of dict.

    Keys come in the order in which the node's set of neighbors yields them.
    """
    cdef CsrView g = csr.rows
    cdef const double* value = <double*>data_of(values)
    cdef Arena arena = Arena()
    cdef node_t* toward = <node_t*>arena.zeros(g.n, sizeof(node_t))
    cdef node_t* count = <node_t*>arena.zeros(g.n, sizeof(node_t))
    cdef node_t* seen = <node_t*>arena.empty(g.n, sizeof(node_t))
    cdef node_t v = 0, u, i, distinct
    cdef arc_t a
    cdef list result = []
    for neighbors in neighbor_sets:
        for a in range(g.start[v], g.start[v + 1]):
            toward[g.target[a]] = <node_t>value[a]
        distinct = 0
        for neighbor in <set>neighbors:
            u = number_of(node_index, <PyObject*>neighbor)
            if u < 0:
                raise RuntimeError("the graph changed while it was being read")
            if count[toward[u]] == 0:
                seen[distinct] = toward[u]
                distinct += 1
            count[toward[u]] += 1
        histogram = histogram_type.__new__(histogram_type)
        for i in range(distinct):
            histogram[seen[i]] = count[seen[i]]
            count[seen[i]] = 0
        result.append(histogram)
        v += 1
    return result
