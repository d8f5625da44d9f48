from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.bridge.node_index cimport NodeIndex


cdef bint number_copies(NodeIndex node_index, list rows, node_t* target, Py_ssize_t arcs) except -1
