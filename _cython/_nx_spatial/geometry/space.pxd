# Distance on the plane, the torus and the sphere: the one definition that all kernels use.
cimport cython
from libc.math cimport M_PI, asin, fabs, remainder, sin, sqrt

from _nx_spatial.base.typedefs cimport node_t


cdef enum:
    PLANE = 0
    TORUS = 1
    SPHERE = 2
    EARTH_RADIUS = 6371009

# Point v is embedded[v * dim : (v + 1) * dim]. On the torus it lies in [0, period); on the sphere
# it is a vector of length EARTH_RADIUS, and `degrees` holds its longitude and latitude.
cdef struct Points:
    int kind
    int dim
    node_t n
    const double* embedded
    const double* period
    const double* degrees


@cython.final
cdef class Space:
    cdef Points points
    cdef object arrays


cdef inline const double* point_of(const Points* p, node_t v) noexcept nogil:
    return p.embedded + <Py_ssize_t>v * p.dim


cdef inline double squared_chord(const Points* p, const double* a, const double* b) noexcept nogil:
    """The squared straight line between two embedded points. It orders pairs as distance does."""
    cdef double total = 0, gap
    cdef int axis
    for axis in range(p.dim):
        gap = fabs(a[axis] - b[axis])
        if p.kind == TORUS:
            gap = min(gap, p.period[axis] - gap)
        total += gap * gap
    return total


cdef inline double chord_to_distance(const Points* p, double chord) noexcept nogil:
    if p.kind != SPHERE:
        return chord
    return 2.0 * EARTH_RADIUS * asin(min(1.0, chord / (2.0 * EARTH_RADIUS)))


cdef inline double _haversine_chord(const double* a, const double* b) noexcept nogil:
    cdef double radian = M_PI / 180
    cdef double north = sin((a[1] - b[1]) * radian / 2)
    cdef double east = sin(remainder(a[0] - b[0], 360) * radian / 2)
    # These cosines are exactly 0 at the poles, where longitude means nothing.
    cdef double cosines = sin((90 - fabs(a[1])) * radian) * sin((90 - fabs(b[1])) * radian)
    return 2.0 * EARTH_RADIUS * sqrt(north * north + cosines * east * east)


cdef inline double distance(const Points* p, node_t u, node_t v) noexcept nogil:
    cdef double chord = sqrt(squared_chord(p, point_of(p, u), point_of(p, v)))
    # Vectors are good to a nanometre, which is too coarse for points a few metres apart.
    if p.kind == SPHERE and chord < 50:
        chord = _haversine_chord(p.degrees + 2 * <Py_ssize_t>u, p.degrees + 2 * <Py_ssize_t>v)
    return chord_to_distance(p, chord)
