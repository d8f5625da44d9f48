from cpython.object cimport PyObject
from libc.math cimport NAN
from libc.stdint cimport int64_t, uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.tournament cimport Tournament
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.bridge.lazy_csr cimport LazyCsr


cdef extern from "Python.h":
    PyObject** items_of "PySequence_Fast_ITEMS"(PyObject* items) nogil

cdef enum:
    UNSEEN = 0
    QUEUED = 1
    SETTLED = 2
    AVOIDED = 3

# What a search knows about one node.
cdef struct Visit:
    double distance  # NaN until the node is seen, and minus infinity if it is avoided
    PyObject* label
    node_t parent
    uint8_t kind
    uint8_t state
    uint8_t cut  # The edge from the origin to this node is left out.

# A candidate for the shortest-path DAG: when it was scanned, no shorter path to its head was known.
cdef struct DagArc:
    double distance
    PyObject* label
    node_t tail, head

# One direction of a search.
cdef struct Frontier:
    Visit* visits
    node_t* seen     # in the order of discovery
    node_t* settled  # in the order of distance; a breadth-first search needs only `seen`
    Py_ssize_t seen_count, settled_count
    Py_ssize_t read_ahead  # how many of `seen` were considered for reading ahead
    Tournament queue
    int side


cdef class PathTree:
    cdef readonly LazyCsr arcs
    cdef Arena arena
    cdef Frontier frontiers[2]
    cdef Py_ssize_t capacity
    cdef list sources
    cdef tuple clean_scratch  # What `paths` needs by node, kept so that a short search stays cheap.
    cdef DagArc* dag_arcs
    cdef Py_ssize_t dag_size
    cdef int64_t steps

    cdef int _allocate(self, Frontier* frontier, Py_ssize_t used) except -1 nogil
    cdef int _grow(self) except -1
    cdef node_t _number(self, object node) except -1
    cdef list _path_from(self, int side, node_t v)
    cdef bint _sources_come_first(self, Py_ssize_t sources) noexcept
    cdef dict _paths_after_overtaking(self, dict paths)


cdef inline void forget(Visit* visit) noexcept nogil:
    visit.distance, visit.state, visit.cut = NAN, UNSEEN, False
