# Quickselect (Hoare, 1961), by which a k-d tree halves its points, in expected linear time.
from libc.stdint cimport uint64_t

from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.geometry.space cimport Points, point_of


cdef inline void select_lowest(
    const Points* points, int axis, node_t* nodes, Py_ssize_t count, Py_ssize_t middle
) noexcept nogil:
    """Move the `middle` nodes that are lowest on an axis to the front."""
    cdef Py_ssize_t first = 0, last = count - 1, i, j
    cdef uint64_t scatter = count
    cdef double pivot
    while first < last:
        scatter = scatter * 6364136223846793005ULL + 1
        pivot = point_of(points, nodes[first + (scatter >> 33) % (last - first + 1)])[axis]
        i, j = first, last
        while i <= j:
            while point_of(points, nodes[i])[axis] < pivot:
                i += 1
            while point_of(points, nodes[j])[axis] > pivot:
                j -= 1
            if i <= j:
                nodes[i], nodes[j] = nodes[j], nodes[i]
                i += 1
                j -= 1
        if j < middle:
            first = i
        if middle < i:
            last = j
