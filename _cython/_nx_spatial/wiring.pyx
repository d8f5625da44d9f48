"""The edges of the attachment and configuration models of Liu and Porter (2020), from a sampler."""

from libc.math cimport pow

from _nx_spatial.bits cimport prefetch
from _nx_spatial.sampler cimport Sampler
from _nx_spatial.stream cimport draw_below
from _nx_spatial.typedefs cimport node_t

from numpy import array, empty, int32


cdef inline double attraction(node_t degree, double alpha) noexcept nogil:
    return degree if alpha == 1 else pow(degree, alpha)


def attach(Sampler sampler not None, node_t[::1] degree, node_t first, int m, double alpha):
    """The m nodes that each node from `first` on links to, in turn. `degree` is kept current."""
    cdef node_t n = degree.shape[0], v, u
    result = empty((n - first, m), int32)
    cdef node_t[:, ::1] targets = result
    cdef int i
    with nogil:
        for v in range(first):
            sampler.weigh(v, attraction(degree[v], alpha))
        for v in range(first, n):
            sampler.expect(min(v + 1, n - 1))
            sampler.aim(v)
            for i in range(m):
                targets[v - first, i] = sampler.draw()
                prefetch(&degree[targets[v - first, i]])
            for i in range(m):
                u = targets[v - first, i]
                degree[u] += 1
                sampler.weigh(u, attraction(degree[u], alpha))
            degree[v] = m
            sampler.weigh(v, attraction(m, alpha))
    return result


def match_stubs(Sampler sampler not None, node_t[::1] free, const node_t[::1] stubs):
    """Pairs of nodes, until at most one node has `free` stubs. `stubs` lists them all, shuffled.

    A stub that is taken as a partner stays in the list. Which of its node's it was is decided only
    when one comes up, so the list gives uniform free stubs and can be read ahead.
    """
    cdef Py_ssize_t count = stubs.shape[0], edges = 0, place
    cdef node_t[::1] listed = array(free)
    result = empty((count // 2, 2), int32)
    cdef node_t[:, ::1] ends = result
    cdef node_t u, v
    with nogil:
        for v in range(free.shape[0]):
            sampler.weigh(v, free[v])
        for place in range(count):
            if place + 4 < count:
                prefetch(&free[stubs[place + 4]])
                prefetch(&listed[stubs[place + 4]])
                if free[stubs[place + 2]]:
                    sampler.expect(stubs[place + 2])
            u = stubs[place]
            listed[u] -= 1
            if free[u] == 0:
                continue
            if free[u] <= listed[u] and draw_below(sampler.stream, listed[u] + 1) >= free[u]:
                continue
            if free[u] == count - 2 * edges:
                break
            sampler.aim(u)
            v = sampler.draw()
            free[u] -= 1
            free[v] -= 1
            sampler.weigh(u, free[u])
            sampler.weigh(v, free[v])
            ends[edges, 0], ends[edges, 1] = u, v
            edges += 1
    return result[:edges]
