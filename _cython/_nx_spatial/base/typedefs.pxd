# The types that all kernels share. types.py has their NumPy counterparts.
from libc.stdint cimport int32_t

ctypedef int32_t node_t  # a node's index in the graph's node order
ctypedef int32_t arc_t   # an index into the adjacency arrays; an undirected edge is two arcs

# There are fewer nodes than this, and fewer arcs, so that the sum of two such counts still fits.
cdef enum:
    MAX_INDEX = 1073741824

# When a list comprehension runs out of memory, Cython 3.3 releases the last item twice, which frees
# an object of the user's. So a failed append takes one more reference, in every kernel.
cdef extern from *:
    """
    #if CYTHON_HEX_VERSION >= 0x03030000 && CYTHON_HEX_VERSION < 0x03040000
    static CYTHON_INLINE int append_or_keep(PyObject* list, PyObject* item) {
        int failed = PyList_Append(list, item);
        if (failed) Py_INCREF(item);
        return failed;
    }
    #define PyList_Append append_or_keep
    #endif
    """

# The Python type of a number, in two bits, so that a sum's kind is the OR of its terms' kinds:
# int, float, numpy.int64, numpy.float64.
cdef enum:
    KIND_INT = 0
    KIND_FLOAT = 1
    KIND_NUMPY = 2
