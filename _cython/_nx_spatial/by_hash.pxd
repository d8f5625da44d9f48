from _nx_spatial.numbering cimport Numbering
from _nx_spatial.typedefs cimport node_t


cdef bint number_copies(Numbering numbering, list rows, node_t* target, Py_ssize_t arcs) except -1
