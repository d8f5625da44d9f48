"""A graph's edges one by one, parallel ones too, in the order of ``G.edges``."""

from cpython.dict cimport PyDict_Next
from cpython.object cimport PyObject

from _nx_spatial.convert cimport as_dict
from _nx_spatial.csr cimport Csr, Rows, data_of
from _nx_spatial.typedefs cimport arc_t, node_t

from numpy import int32, zeros


def edge_records(list rows, Csr csr, bint directed, bint multigraph):
    """How many of the edges each arc stands for, and each edge's attributes as a plain dict."""
    cdef Rows g = csr.rows
    counts = zeros(csr.arcs, int32)
    cdef arc_t* count = <arc_t*>data_of(counts)
    cdef list records = []
    cdef Py_ssize_t position
    cdef PyObject* found
    cdef node_t v
    cdef arc_t a
    for v in range(g.n):
        row, position = rows[v], 0
        for a in range(g.start[v], g.start[v + 1]):
            if not PyDict_Next(row, &position, NULL, &found):
                raise RuntimeError("the graph changed while it was being read")
            if directed or g.target[a] >= v:
                edge = <object>found
                for record in as_dict(edge).values() if multigraph else (edge,):
                    records.append(as_dict(record))
                    count[a] += 1
    return counts, records
