"""The shortest-path tree of a search, as the lengths, paths and predecessors that networkx gives.

Nodes come in the order of their distance. Each result takes time linear in its size.
"""

from cpython.object cimport PyObject
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.collector cimport pause_collector, resume_collector
from _nx_spatial.base.cpython_layouts cimport presized_dict
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport KIND_FLOAT
from _nx_spatial.bridge.lazy_csr cimport BACKWARD, FORWARD
from _nx_spatial.bridge.weights cimport boxed

from numpy import empty, float64, full, int32


cdef extern from "Python.h":
    int set_item "PyDict_SetItem"(PyObject* dict, PyObject* key, object value) except -1
    PyObject* new_list "PyList_New"(Py_ssize_t size)
    Py_ssize_t length_of "PyList_GET_SIZE"(PyObject* items)
    void release "Py_DECREF"(PyObject* item)
    void PyErr_Clear()
    Py_ssize_t references "Py_REFCNT"(PyObject* item)
    void set_references "Py_SET_REFCNT"(PyObject* item, Py_ssize_t count)

cdef enum:
    BATCH_ITEMS = 1 << 22  # the fewest path entries that are copied between checks for Ctrl-C


cdef class PathTree:
    """What the last search found about each node. `PathSearch` fills it."""

    cdef int _allocate(self, Frontier* frontier, Py_ssize_t used) except -1 nogil:
        cdef Py_ssize_t v, size = self.capacity
        frontier.visits = <Visit*>self.arena.grown(frontier.visits, used, size, sizeof(Visit))
        for v in range(used, size):
            forget(&frontier.visits[v])
        frontier.seen = <node_t*>self.arena.grown(frontier.seen, used, size, sizeof(node_t))
        frontier.settled = <node_t*>self.arena.grown(frontier.settled, used, size, sizeof(node_t))
        return 0

    cdef int _grow(self) except -1:
        """Extend the arrays to all the nodes that are numbered so far."""
        cdef Py_ssize_t used = self.capacity, count = len(self.arcs.nodes)
        cdef int side
        if count > used:
            self.capacity = self.arcs.node_capacity
            for side in range(2):
                if self.frontiers[side].visits != NULL:
                    self._allocate(&self.frontiers[side], used)
        return 0

    cdef node_t _number(self, object node) except -1:
        cdef node_t v = self.arcs.number(node)
        self._grow()
        return v

    cdef list _path_from(self, int side, node_t v):
        """The nodes from v back to a source."""
        cdef list path = []
        while v >= 0:
            path.append(<object>self.frontiers[side].visits[v].label)
            v = self.frontiers[side].visits[v].parent
        return path

    @property
    def rows_read(self):
        """The number of nodes that the search has expanded."""
        return self.frontiers[FORWARD].settled_count + self.frontiers[BACKWARD].settled_count

    def nodes(self):
        """The nodes reached."""
        return [<object>_visit(self, i).label for i in range(_count(self))]

    def values(self):
        """Their distances, as the Python numbers that networkx gives."""
        return [_length(_visit(self, i)) for i in range(_count(self))]

    def arrays(self):
        """Their numbers and their distances, as two arrays."""
        cdef Py_ssize_t count = _count(self), i
        numbers, distances = empty(count, int32), empty(count, float64)
        cdef node_t* number = <node_t*>data_of(numbers)
        cdef double* distance = <double*>data_of(distances)
        for i in range(count):
            number[i], distance[i] = _order(self)[i], _visit(self, i).distance
        return numbers, distances

    def lengths(self):
        """``{node: distance}``."""
        cdef dict lengths = presized_dict(_count(self))
        cdef Visit* visit
        cdef Py_ssize_t i
        for i in range(_count(self)):
            visit = _visit(self, i)
            set_item(<PyObject*>lengths, visit.label, _length(visit))
        return lengths

    def length_to(self, node):
        """The node's distance, or None if it was not reached."""
        cdef node_t v = self._number(node)
        cdef Visit* visit = &self.frontiers[FORWARD].visits[v]
        return _length(visit) if visit.state >= QUEUED + self.arcs.weighted else None

    def path_to(self, node):
        """The path to a node that was reached."""
        cdef node_t v = self._number(node)
        path = self._path_from(FORWARD, self.frontiers[FORWARD].visits[v].parent)
        path.reverse()
        path.append(node)
        return path

    def paths(self, bint toward_source=False):
        """``{node: path}``."""
        cdef dict paths = presized_dict(_count(self))
        cdef Py_ssize_t n = len(self.arcs.nodes)
        scratch, self.clean_scratch = self.clean_scratch, None
        if scratch is None or len(scratch[0]) != n:
            scratch = [None] * n, bytearray(n * sizeof(node_t))
        cdef list by_number = scratch[0]
        cdef node_t* copies = <node_t*><char*>scratch[1]
        cdef node_t v
        for source in self.sources:
            v = self._number(source)
            if by_number[v] is None:
                by_number[v] = paths[source] = [source]
        cdef Py_ssize_t sources = len(paths), done = sources, i
        if not self._sources_come_first(sources):
            return self._paths_after_overtaking(paths)
        while done < _count(self):
            done = _copy_paths(self, items_of(<PyObject*>by_number), copies, done, toward_source)
            poll_interrupt(&self.steps, BATCH_ITEMS if done < _count(self) else 0)
        for i in range(sources, done):
            v = _order(self)[i]
            set_item(<PyObject*>paths, _visit(self, i).label, by_number[v])
            by_number[v] = None
            poll_interrupt(&self.steps, 16)
        for source in self.sources:
            by_number[self._number(source)] = None
        self.clean_scratch = scratch
        return paths

    cdef bint _sources_come_first(self, Py_ssize_t sources) noexcept:
        """Whether no negative edge led somewhere before all the sources were settled."""
        cdef Py_ssize_t i
        for i in range(sources):
            if _visit(self, i).parent >= 0:
                return False
        return True

    cdef dict _paths_after_overtaking(self, dict paths):
        """The paths as networkx builds them: it assumes that the sources are settled first."""
        cdef Visit* visit
        cdef Py_ssize_t i
        for i in range(len(paths), _count(self)):
            visit = _visit(self, i)
            node = <object>visit.label
            if visit.parent < 0:
                raise KeyError(node)
            parent = <object>self.frontiers[FORWARD].visits[visit.parent].label
            paths[node] = paths[parent] + [node]
        return paths

    def nearest_sources(self):
        """``{node: the source at which its path starts}``; None if a negative edge got to one."""
        if not self._sources_come_first(len(set(self.sources))):
            return None
        cdef dict nearest = presized_dict(_count(self))
        cdef list by_number = [None] * len(self.arcs.nodes)
        cdef Visit* visit
        cdef Py_ssize_t i
        for i in range(_count(self)):
            visit = _visit(self, i)
            source = <object>visit.label if visit.parent < 0 else by_number[visit.parent]
            by_number[_order(self)[i]] = nearest[<object>visit.label] = source
        return nearest

    def cells(self):
        """By number, the number of the source at which each node's path starts, or -1."""
        cells = full(len(self.arcs.nodes), -1, int32)
        cdef node_t* cell = <node_t*>data_of(cells)
        cdef node_t v, parent
        for v in _order(self)[:_count(self)]:
            parent = self.frontiers[FORWARD].visits[v].parent
            cell[v] = v if parent < 0 else cell[parent]
        return cells

    def predecessors(self):
        """``{node: the nodes before it on shortest paths}``, in the order of discovery."""
        cdef Visit* visits = self.frontiers[FORWARD].visits
        cdef dict result = presized_dict(_count(self))
        cdef list by_number = [None] * len(self.arcs.nodes)
        cdef DagArc* arc
        cdef Py_ssize_t i
        for source in self.sources:
            by_number[self._number(source)] = result[source] = []
        for i in range(self.dag_size):
            arc = &self.dag_arcs[i]
            if by_number[arc.head] is None:
                by_number[arc.head] = result[<object>arc.label] = []
            if arc.distance == visits[arc.head].distance:
                (<list>by_number[arc.head]).append(<object>visits[arc.tail].label)
        return result


cdef inline node_t* _order(PathTree tree) noexcept:
    cdef Frontier* frontier = &tree.frontiers[FORWARD]
    return frontier.settled if tree.arcs.weighted else frontier.seen


cdef inline Py_ssize_t _count(PathTree tree) noexcept:
    cdef Frontier* frontier = &tree.frontiers[FORWARD]
    return frontier.settled_count if tree.arcs.weighted else frontier.seen_count


cdef inline Visit* _visit(PathTree tree, Py_ssize_t rank) noexcept:
    return &tree.frontiers[FORWARD].visits[_order(tree)[rank]]


cdef inline object _length(Visit* visit):
    return visit.distance if visit.kind == KIND_FLOAT else boxed(visit.distance, visit.kind)


cdef Py_ssize_t _copy_paths(
    PathTree tree, PyObject** paths, node_t* copies, Py_ssize_t first, bint toward_source
) except -1:
    """Make the paths of a batch of nodes from rank `first` on, and return the next rank.

    Each path is a block copy of its parent's, and the references that the copies hold are counted
    in one pass at the end. Until then no Python code may run: nothing is hashed or freed, signals
    wait, and the garbage collector is off. `paths` is by number; `copies` is zero before and after.
    """
    cdef Py_ssize_t done = first, size, i
    cdef int64_t budget = BATCH_ITEMS + 16 * <int64_t>first  # This pays for the pass.
    cdef PyObject* path = <PyObject*>None
    cdef PyObject** items
    cdef Visit* visit
    cdef node_t v
    cdef bint collecting = pause_collector()
    while done < _count(tree) and budget > 0:
        v, visit = _order(tree)[done], _visit(tree, done)
        size = length_of(paths[visit.parent])
        path = new_list(size + 1)
        if path == NULL:
            break
        items = items_of(path)
        memcpy(items + toward_source, items_of(paths[visit.parent]), size * sizeof(PyObject*))
        items[0 if toward_source else size] = visit.label
        release(paths[v])  # It is None.
        paths[v], copies[v] = path, 1
        done += 1
        budget -= 16 + size
    for i in range(done - 1, -1, -1):
        v, visit = _order(tree)[i], _visit(tree, i)
        if visit.parent >= 0:
            copies[visit.parent] += copies[v]
        set_references(visit.label, references(visit.label) + copies[v])
        copies[v] = 0
    resume_collector(collecting)
    if path == NULL:
        PyErr_Clear()
        raise MemoryError("the paths do not fit in memory")
    return done
