cimport cython
from libc.math cimport exp
from libc.stdint cimport uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.simd cimport vec, vfill, vless, vselect
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.multisource.simd_arrays cimport LANES, fill_lanes, lanes_of, load_at
from _nx_spatial.multisource.simd_dijkstra cimport SimdDijkstra


cdef extern from *:
    const double SLACK "(1 + 1e-9)"  # Lengths within this factor of each other are equal.


@cython.final
cdef class Catchments:
    cdef object arrays
    cdef Arena arena
    cdef const double* radii
    cdef const double* mass
    cdef const node_t* node_of
    cdef Py_ssize_t radius_count
    cdef double decay
    cdef bint angular
    cdef Py_ssize_t most_scans
    cdef SimdDijkstra by_length, by_turns
    cdef SimdDijkstra* routes  # whichever of the two holds the cost of each state

    # For each node: its distance, and the cost of the best route to it.
    cdef double* near
    cdef double* best
    cdef node_t* nodes
    cdef node_t count
    cdef uint8_t* listed
    cdef node_t* queue  # the states whose turn costs have fallen since they were scanned

    cdef int search(self, const node_t* sources, int count) except -1 nogil
    cdef int _relax_turns(self, const node_t* sources, int count) except -1 nogil
    cdef int _search_by_turns(self, node_t source, int lane) except -1 nogil
    cdef void exclude_sources(self, const node_t* sources, int count) noexcept nogil
    cdef object _straight(self, positions, const node_t* sources, int count)


cdef inline void weigh(Catchments search, node_t v, double* counts) noexcept nogil:
    """What v counts for each source, whatever the radius."""
    cdef int k
    fill_lanes(counts, search.mass[v])
    if search.decay:
        for k in range(LANES):
            counts[k] *= exp(-search.decay * lanes_of(search.near, v)[k])


cdef inline vec within(Catchments search, Py_ssize_t r, node_t v, int k, vec values) noexcept nogil:
    """The values, in the lanes where v is within radius number r."""
    cdef vec radius = vfill(search.radii[r] * SLACK)
    return vselect(vless(radius, load_at(search.near, v, k)), vfill(0), values)
