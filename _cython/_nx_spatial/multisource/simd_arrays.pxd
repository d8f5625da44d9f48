# Arrays that hold LANES doubles for each node, handled one register `k` at a time.
from libc.stdint cimport uint32_t

from _nx_spatial.base.simd cimport WIDTH, vadd, vec, vkeep, vlanes, vload, vstore, vtotal
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.multisource.simd_dijkstra cimport LANES, VECTORS


cdef inline double* of(double* lanes, node_t v) noexcept nogil:
    return lanes + <Py_ssize_t>v * LANES


cdef inline vec part(const double* lanes, int k) noexcept nogil:
    return vload(lanes + k * WIDTH)


cdef inline vec chosen(uint32_t lanes, int k, vec values) noexcept nogil:
    return vkeep(vlanes(lanes >> k * WIDTH), values)


cdef inline void add_to(double* lanes, int k, vec values) noexcept nogil:
    vstore(lanes + k * WIDTH, vadd(part(lanes, k), values))


cdef inline double sum_of(vec* parts) noexcept nogil:
    """The sum of all lanes, by halving, which is the same order for every WIDTH."""
    cdef int k, half = VECTORS // 2
    while half:
        for k in range(half):
            parts[k] = vadd(parts[k], parts[k + half])
        half //= 2
    return vtotal(parts[0])
