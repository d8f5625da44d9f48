"""Detects the vector instructions of the CPU."""

cdef extern from "base/cpu.h":
    int cpu_level()


def supported_variants():
    """The builds of the kernels that this CPU runs, the best last."""
    return ["baseline", "avx2", "avx512"][:cpu_level() + 1]
