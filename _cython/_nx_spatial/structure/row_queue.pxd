# The queue of a breadth-first search over a `LazyCsr`, whose rows it reads in batches and keeps.
#
# Call `reserve` after numbering a root, `enqueue` for each node that has no mark, and `read_batch`
# while `head` is less than `tail`. `read_graph` reads every row instead.
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport MAX_INDEX, node_t
from _nx_spatial.bridge.lazy_csr cimport BACKWARD, BATCH, FORWARD, LazyCsr


cdef struct RowQueue:
    node_t* nodes
    uint8_t* mark  # by node; 0 until it joins the queue
    Py_ssize_t head, tail, capacity
    int64_t steps


cdef inline RowQueue new_queue() noexcept:
    return RowQueue(NULL, NULL, 0, 0, 0, 0)


cdef inline int reserve(RowQueue* queue, LazyCsr arcs, Arena arena) except -1:
    """Make room for all the nodes that have been numbered."""
    cdef Py_ssize_t old = queue.capacity
    if old < len(arcs.nodes):
        queue.nodes = <node_t*>with_capacity(
            arena, queue.nodes, queue.tail, &queue.capacity, len(arcs.nodes), sizeof(node_t)
        )
        queue.mark = <uint8_t*>arena.grown(queue.mark, old, queue.capacity, 1)
        memset(queue.mark + old, 0, queue.capacity - old)
    return poll_interrupt(&queue.steps, 16)


cdef inline void enqueue(RowQueue* queue, node_t v, uint8_t mark) noexcept:
    queue.nodes[queue.tail], queue.mark[v] = v, mark
    queue.tail += 1


cdef inline Py_ssize_t _read_some(
    LazyCsr arcs, int side, const node_t* nodes, Py_ssize_t count, int64_t* steps
) except -1:
    """Read the rows of the first few nodes, and return how many that were."""
    cdef Py_ssize_t before = arcs.arc_count[side]
    arcs.read(side, nodes, min(count, <Py_ssize_t>BATCH), MAX_INDEX, True)
    poll_interrupt(steps, 16 * arcs.batch_size + 4 * (arcs.arc_count[side] - before))
    return arcs.batch_size


cdef inline Py_ssize_t read_batch(
    RowQueue* queue, LazyCsr arcs, Arena arena, bint both_ways
) except -1:
    """Read the rows of some nodes at the head, and move it past them. Returns where it was."""
    cdef Py_ssize_t first = queue.head, done = first
    queue.head += _read_some(arcs, FORWARD, queue.nodes + first, queue.tail - first, &queue.steps)
    while both_ways and done < queue.head:
        done += _read_some(arcs, BACKWARD, queue.nodes + done, queue.head - done, &queue.steps)
    reserve(queue, arcs, arena)
    return first


cdef inline node_t read_graph(LazyCsr arcs, nodes) except -1:
    """Number the nodes of a new `LazyCsr` in this order, read their rows, and return the count."""
    cdef node_t batch[BATCH]
    cdef node_t i, v = 0
    cdef int64_t steps = 0
    for node in nodes:
        arcs.number(node)
        poll_interrupt(&steps, 8)
    while v < len(arcs.nodes):
        for i in range(BATCH):
            batch[i] = v + i
        v += _read_some(arcs, FORWARD, batch, len(arcs.nodes) - v, &steps)
    return v
