# The types that all kernels share. nx_spatial.core.types has their NumPy counterparts.
from libc.stdint cimport int32_t

ctypedef int32_t node_t  # a node's place in the graph's node order
ctypedef int32_t arc_t   # a place in the adjacency arrays; an undirected edge is two arcs

cdef enum:
    MAX_INDEX = 2147483647

# The Python type of a number, in two bits, so that a sum's kind is the OR of its terms' kinds:
# int, float, numpy.int64, numpy.float64.
cdef enum:
    KIND_INT = 0
    KIND_FLOAT = 1
    KIND_NUMPY = 2
