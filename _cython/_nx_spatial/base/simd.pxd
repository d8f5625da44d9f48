# Vector arithmetic for kernels marked "# build: per-cpu". A kernel fixes its own number of lanes
# (a multiple of 8) and covers them in steps of WIDTH, so that every variant gives the same result.

cdef extern from "base/simd.h" nogil:
    enum: WIDTH
    ctypedef struct vec:
        pass
    ctypedef struct vmask:
        pass

    vec vload(const double* source)
    void vstore(double* target, vec a)
    vec vfill(double x)
    vec vadd(vec a, vec b)
    vec vsub(vec a, vec b)
    vec vmul(vec a, vec b)
    vec vdiv(vec a, vec b)
    vec vmin(vec a, vec b)
    vec vmax(vec a, vec b)
    vmask vless(vec a, vec b)
    vmask vequal(vec a, vec b)
    unsigned int vbits(vmask p)         # one bit for each lane
    vmask vlanes(unsigned int bits)     # the reverse, from the lowest WIDTH bits
    vec vkeep(vmask p, vec a)           # a where p holds, else 0
    vec vselect(vmask p, vec a, vec b)  # a where p holds, else b
    double vtotal(vec a)                # the sum, adding the upper half to the lower in turn
