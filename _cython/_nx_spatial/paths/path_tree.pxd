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

cdef struct Visit:
    double distance  # NaN until the node is met, and minus infinity if it is avoided
    PyObject* label
    node_t parent
    uint8_t kind
    uint8_t state
    uint8_t cut  # The edge from the origin to this node is left out.

# An arc that was, when it was met, on a shortest known path to its head.
cdef struct Offer:
    double distance
    PyObject* label
    node_t tail, head

cdef struct Front:
    Visit* visits
    node_t* met      # in the order of discovery
    node_t* settled  # in the order of distance; a breadth-first search needs only `met`
    Py_ssize_t met_count, settled_count
    Py_ssize_t foreseen  # how many of `met` were considered for reading ahead
    Tournament queue
    int side


cdef class PathTree:
    cdef readonly LazyCsr arcs
    cdef Arena arena
    cdef Front fronts[2]
    cdef Py_ssize_t capacity
    cdef list sources
    cdef Offer* offers
    cdef Py_ssize_t offer_count
    cdef int64_t steps

    cdef int _allocate(self, Front* front, Py_ssize_t used) except -1 nogil
    cdef int _keep_up(self) except -1
    cdef node_t _number(self, object node) except -1
    cdef list _trail(self, int side, node_t v)
    cdef bint _sources_come_first(self, Py_ssize_t sources) noexcept
    cdef dict _paths_after_overtaking(self, dict paths)


cdef inline void forget(Visit* visit) noexcept nogil:
    visit.distance, visit.state, visit.cut = NAN, UNSEEN, False
