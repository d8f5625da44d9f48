# SIMD arrays, which hold LANES doubles for each node: one lane for each source of a batch.
#
# A node's lanes fill VECTORS registers, and `k` is the index of one of those. Every operation takes
# constant time.
from libc.stdint cimport uint32_t

from _nx_spatial.base.simd cimport WIDTH, vadd, vec, vfill, vkeep, vlanes, vload, vstore, vtotal
from _nx_spatial.base.typedefs cimport node_t


cdef extern from "base/simd.h":
    enum: VECTORS "(16 / WIDTH)"

cdef enum:
    LANES = 16


cdef inline double* lanes_of(const double* array, node_t v) noexcept nogil:
    return <double*>array + <Py_ssize_t>v * LANES


cdef inline vec load_part(const double* lanes, int k) noexcept nogil:
    return vload(lanes + k * WIDTH)


cdef inline void store_part(double* lanes, int k, vec values) noexcept nogil:
    vstore(lanes + k * WIDTH, values)


cdef inline vec load_at(const double* array, node_t v, int k) noexcept nogil:
    return load_part(lanes_of(array, v), k)


cdef inline void store_at(double* array, node_t v, int k, vec values) noexcept nogil:
    store_part(lanes_of(array, v), k, values)


cdef inline void add_at(double* array, node_t v, int k, vec values) noexcept nogil:
    store_at(array, v, k, vadd(load_at(array, v, k), values))


cdef inline void fill_lanes(double* lanes, double value) noexcept nogil:
    cdef int k
    for k in range(VECTORS):
        store_part(lanes, k, vfill(value))


cdef inline vec masked(uint32_t lanes, int k, vec values) noexcept nogil:
    """The values in the lanes whose bits are set, and zero in the others."""
    return vkeep(vlanes(lanes >> k * WIDTH), values)


cdef inline double sum_lanes(vec* parts) noexcept nogil:
    """The sum of all lanes. Repeated halving adds them in the same order for every WIDTH."""
    cdef int k, half = VECTORS // 2
    while half:
        for k in range(half):
            parts[k] = vadd(parts[k], parts[k + half])
        half //= 2
    return vtotal(parts[0])
