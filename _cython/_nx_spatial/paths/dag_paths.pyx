"""All shortest paths, by backtracking from a target through a search's shortest-path DAG.

Each path takes time linear in its length, unless edges of zero weight close cycles in the DAG.
"""

cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.lists cimport items_of, new_list, owned
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.bridge.lazy_csr cimport FORWARD, LazyCsr
from _nx_spatial.paths.path_tree cimport DagArc, PathTree, Visit


cdef struct DagNode:
    double paths, entries  # at least so many paths end here, with so many nodes in all
    PyObject* label        # NULL unless the search reached it
    node_t first, last     # its linked list of predecessors; link 0 stands for none
    bint is_tail, on_path

cdef struct Link:
    PyObject* label
    node_t node, next

cdef struct Frame:
    PyObject* label
    node_t node, link


@cython.final
cdef class DagPaths:
    """The paths from `source`, given a finished search on `arcs` or its dict of predecessors.

    Where cycles of zero weight pass through the source, a path comes again after each predecessor
    of the source that is not on it, or with `repeat_always` after every one.
    """

    cdef LazyCsr arcs
    cdef Arena arena
    cdef object found, target
    cdef DagNode* nodes
    cdef Link* links
    cdef Frame* frames
    cdef node_t* order  # of discovery
    cdef Py_ssize_t n, link_count, link_capacity, height
    cdef readonly Py_ssize_t reached
    cdef node_t source
    cdef bint repeat_always, due  # `due`: the path has got to the source, and is still to be given
    cdef int64_t steps

    def __cinit__(self, LazyCsr arcs not None, source, found, bint repeat_always):
        self.arcs, self.found, self.repeat_always = arcs, (found, source), repeat_always
        self.arena, self.n, self.link_count = Arena(), len(arcs.nodes), 1
        self.nodes = <DagNode*>self.arena.zeros(self.n, sizeof(DagNode))
        self.frames = <Frame*>self.arena.empty(self.n, sizeof(Frame))
        self.order = <node_t*>self.arena.empty(self.n, sizeof(node_t))
        self.source = self._known(source)
        self._reach(self.source, <PyObject*>source)
        self.nodes[self.source].paths = self.nodes[self.source].entries = 1
        cdef const Visit* visits
        cdef DagArc arc
        cdef node_t v
        if isinstance(found, PathTree):
            visits = (<PathTree>found).frontiers[FORWARD].visits
            for arc in (<PathTree>found).dag_arcs[:(<PathTree>found).dag_size]:
                self._reach(arc.head, arc.label)
                if arc.distance == visits[arc.head].distance:
                    self._link(arc.tail, visits[arc.tail].label, arc.head)
            return
        for node, tails in (<dict?>found).items():
            v = self._known(node)
            self._reach(v, <PyObject*>node)
            for tail in <list?>tails:
                self._link(self._known(tail), <PyObject*>tail, v)

    cdef node_t _known(self, object node) except -1:
        cdef node_t v = self.arcs.number(node)
        if v >= self.n:
            raise RuntimeError("a node's hash or equality changed during the search")
        return v

    cdef void _reach(self, node_t v, PyObject* label) noexcept:
        if self.nodes[v].label == NULL:
            self.nodes[v].label, self.order[self.reached] = label, v
            self.reached += 1

    cdef int _link(self, node_t u, PyObject* label, node_t v) except -1:
        cdef DagNode* tail = &self.nodes[u]
        cdef DagNode* head = &self.nodes[v]
        self.links = <Link*>with_capacity(
            self.arena, self.links, self.link_count if self.links else 0, &self.link_capacity,
            self.link_count + 1, sizeof(Link),
        )
        self.links[self.link_count] = Link(label, u, 0)
        if head.first:
            self.links[head.last].next = self.link_count
        else:
            head.first = self.link_count
        head.last = self.link_count
        self.link_count += 1
        tail.is_tail = True
        if not head.is_tail:  # Otherwise the paths to the tail might pass through it.
            head.paths += tail.paths
            head.entries += tail.entries + tail.paths
        return 0

    cdef void _push(self, node_t v, PyObject* label) noexcept:
        self.frames[self.height] = Frame(label, v, self.nodes[v].first)
        self.height += 1
        self.nodes[v].on_path, self.due = True, v == self.source

    cdef list _next_path(self):
        """None if there is no other."""
        cdef Frame* frame
        cdef Link* link
        while not self.due:
            if not self.height:
                return None
            poll_interrupt(&self.steps, 2)
            frame = &self.frames[self.height - 1]
            if not frame.link:
                self.nodes[frame.node].on_path = False
                self.height -= 1
                self.due = self.height and self.frames[self.height - 1].node == self.source
                continue
            link = &self.links[frame.link]
            frame.link = link.next
            if self.nodes[link.node].on_path:
                self.due = self.repeat_always and frame.node == self.source
            else:
                self._push(link.node, link.label)
        self.due = False
        poll_interrupt(&self.steps, 16 + self.height)
        cdef list path = new_list(self.height)
        cdef PyObject** items = items_of(path)
        cdef Py_ssize_t i, last = self.height - 1
        for i in range(last + 1):
            items[i] = owned(self.frames[last - i].label)
        return path

    def aim_at(self, target):
        """Make this the iterator of the paths to `target`, once. Returns whether there are any."""
        cdef node_t v = self.arcs.number(target)
        if v >= self.n or self.nodes[v].label == NULL:
            return False
        self.target = target
        self._push(v, <PyObject*>target)
        return True

    def __iter__(self):
        return self

    def __next__(self):
        path = self._next_path()
        if path is None:
            raise StopIteration
        return path

    def size(self, Py_ssize_t first, Py_ssize_t end):
        """A lower bound on the bytes of all paths to the nodes of these ranks in discovery."""
        cdef double size = 0
        cdef node_t v
        for v in self.order[first:end]:
            size += 72 * self.nodes[v].paths + 8 * self.nodes[v].entries
        return size

    def listed(self, Py_ssize_t rank):
        """The node of that rank, and a list of the paths to it."""
        cdef node_t v = self.order[rank]
        cdef list paths = []
        self._push(v, self.nodes[v].label)
        path = self._next_path()
        while path is not None:
            paths.append(path)
            path = self._next_path()
        return <object>self.nodes[v].label, paths
