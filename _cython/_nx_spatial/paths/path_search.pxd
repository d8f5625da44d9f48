from cpython.object cimport PyObject

from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.bridge.lazy_csr cimport BACKWARD, FORWARD, LazyRows
from _nx_spatial.paths.path_tree cimport QUEUED, UNSEEN, Frontier, PathTree, Visit, items_of


cdef class PathSearch(PathTree):
    cdef double cutoff
    cdef bint bidirectional, with_dag
    cdef node_t origin  # the node whose edges may be cut, or -1
    cdef Py_ssize_t dag_capacity
    cdef node_t meeting  # where the frontiers meet on the best path so far, or -1
    cdef Visit at_meeting[2]
    cdef int meeting_side

    cdef int _begin(self, list sources, double cutoff, bint with_dag, bint bidirectional) except -1
    cdef int _start(self, Frontier* frontier, object source) except -1
    cdef int _read(self, Frontier* frontier, node_t v, Py_ssize_t limit) except -1 nogil
    cdef int _add_dag_arc(self, node_t tail, node_t head) except -1 nogil
    cdef int _one_way(self, node_t goal, Py_ssize_t most) except -1 nogil
    cdef int _both_ways(self) except -1 nogil
    cdef tuple _joined(self, bint as_first_met)


cdef inline void reach(
    Frontier* frontier, node_t v, node_t parent, PyObject* label, double distance, int kind
) noexcept nogil:
    cdef Visit* visit = &frontier.visits[v]
    if visit.state == UNSEEN:
        frontier.seen[frontier.seen_count] = v
        frontier.seen_count += 1
    visit.distance, visit.label, visit.parent = distance, label, parent
    visit.kind, visit.state = kind, QUEUED


cdef inline PyObject* label_of(PathSearch search, const LazyRows* side, arc_t a) noexcept nogil:
    if side.label == NULL:
        return items_of(<PyObject*>search.arcs.nodes)[side.target[a]]
    return side.label[a]


cdef inline bint is_cut(PathSearch search, int side, node_t v, node_t u) noexcept nogil:
    cdef Visit* visits = search.frontiers[FORWARD].visits
    if v == search.origin:
        return visits[u].cut
    return u == search.origin and visits[v].cut and (side == BACKWARD or not search.arcs.directed)


cdef inline void meet(PathSearch search, int side, node_t v) noexcept nogil:
    """Keep v as the meeting point if the other frontier has seen it, and none was better."""
    cdef Visit* forward = &search.frontiers[FORWARD].visits[v]
    cdef Visit* backward = &search.frontiers[BACKWARD].visits[v]
    if forward.state == UNSEEN or backward.state == UNSEEN:
        return
    if search.meeting < 0 or forward.distance + backward.distance < (
        search.at_meeting[FORWARD].distance + search.at_meeting[BACKWARD].distance
    ):
        search.meeting, search.meeting_side = v, side
        search.at_meeting[FORWARD], search.at_meeting[BACKWARD] = forward[0], backward[0]
