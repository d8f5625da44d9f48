"""The spatial preferential attachment and configuration models of Liu and Porter (2020).

Each edge costs one draw from a `Sampler` and O(1) changes of weight, so that m edges take about
O(m log n) time with the tree sampler.
"""

from libc.math cimport pow

from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport prefetch
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.random_stream cimport draw_below
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.generators.sampler cimport Sampler

from numpy import empty, int32


cdef enum:
    AHEAD = 8  # how many stubs ahead each stage of reading runs

cdef struct StubCounts:  # of one node
    node_t free
    node_t listed


cdef inline double attraction(node_t degree, double alpha) noexcept nogil:
    return degree if alpha == 1 else pow(degree, alpha)


cdef int slots_to_nodes(Sampler sampler, node_t* slots, Py_ssize_t count) except -1 nogil:
    cdef Py_ssize_t i
    for i in range(count):
        slots[i] = sampler.node_in[slots[i]]
        poll_interrupt(&sampler.steps, 1)
    return 0


def attach(Sampler sampler not None, const node_t[::1] initial, node_t first, int m, double alpha):
    """The m nodes that each node from `first` on links to, in turn, given the initial degrees."""
    cdef node_t n = initial.shape[0], v, slot
    cdef node_t[::1] degree = empty(n, int32)  # by slot
    result = empty((n - first, m), int32)
    cdef node_t* targets = <node_t*>data_of(result)
    cdef node_t* drawn = targets
    cdef double weight
    cdef int i
    with nogil:
        for v in range(first):
            degree[sampler.slot_of[v]] = initial[v]
            sampler.set_weight(sampler.slot_of[v], attraction(initial[v], alpha))
        for v in range(first, n):
            slot = sampler.slot_of[v]
            sampler.prefetch_node(sampler.slot_of[min(v + 1, n - 1)])
            sampler.set_origin(slot)
            for i in range(m):
                drawn[i] = sampler.draw(&weight)
                prefetch(&degree[drawn[i]])
            for i in range(m):
                degree[drawn[i]] += 1
                sampler.set_weight(drawn[i], attraction(degree[drawn[i]], alpha))
            degree[slot] = m
            sampler.set_weight(slot, attraction(m, alpha))
            drawn += m
        slots_to_nodes(sampler, targets, drawn - targets)
    return result


def match_stubs(Sampler sampler not None, node_t[::1] free, const node_t[::1] stubs):
    """Pairs of nodes, until at most one node has `free` stubs. `stubs` lists them all, shuffled.

    A stub that is taken as a partner stays in the list. Which of its node's it was is decided only
    when one comes up, so the list gives uniform free stubs and can be read ahead.
    """
    cdef Py_ssize_t count = stubs.shape[0], edges = 0, index
    counts, result = empty((free.shape[0], 2), int32), empty((count // 2, 2), int32)
    cdef StubCounts* at = <StubCounts*>data_of(counts)  # by slot
    cdef node_t* ends = <node_t*>data_of(result)
    cdef node_t u, v
    cdef double weight
    with nogil:
        for v in range(free.shape[0]):
            at[v].free = at[v].listed = free[sampler.node_in[v]]
            sampler.set_weight(v, at[v].free)
        for index in range(count):
            if index + 3 * AHEAD < count:
                prefetch(&sampler.slot_of[stubs[index + 3 * AHEAD]])
                prefetch(&at[sampler.slot_of[stubs[index + 2 * AHEAD]]])
                u = sampler.slot_of[stubs[index + AHEAD]]
                if at[u].free:
                    sampler.prefetch_node(u)
            u = sampler.slot_of[stubs[index]]
            at[u].listed -= 1
            if at[u].free == 0:
                continue
            if at[u].free <= at[u].listed:
                if draw_below(sampler.stream, at[u].listed + 1) >= at[u].free:
                    continue
            if at[u].free == count - 2 * edges:
                break
            sampler.set_origin(u)
            v = sampler.draw(&weight)
            at[u].free -= 1
            at[v].free = <node_t>weight - 1  # Only written, so that nothing waits for it.
            sampler.set_weight(u, at[u].free)
            sampler.set_weight(v, weight - 1)
            ends[2 * edges], ends[2 * edges + 1] = u, v
            edges += 1
        for v in range(free.shape[0]):
            free[v] = at[sampler.slot_of[v]].free
        slots_to_nodes(sampler, ends, 2 * edges)
    return result[:edges]
