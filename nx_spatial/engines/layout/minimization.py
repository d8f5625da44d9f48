"""Minimizes a layout's cost by SciPy's L-BFGS-B, with the steps that it takes for networkx."""

import ctypes
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

from nx_spatial.core.types import Floats
from nx_spatial.engines.layout.all_pairs import Points

# OpenBLAS shares a dot product of over 10,000 items among threads, which shows in the last bit.
_MOST_SERIAL_COORDINATES = 4000
_OWN_THREADS = 1  # what ``openblas_get_parallel`` says of a build without OpenMP


@cache
def openblas_threads() -> tuple[Callable[[], int], Callable[[int], object]] | None:
    """The getter and the setter of the threads of SciPy's BLAS, if that is a threaded OpenBLAS."""
    from scipy.linalg import cython_lapack

    library = ctypes.CDLL(cython_lapack.__file__)  # Symbols are also sought in what it links to.
    for prefix in "scipy_openblas", "openblas":
        threading_model = getattr(library, f"{prefix}_get_parallel", None)
        if threading_model is not None and threading_model() == _OWN_THREADS:
            return library[f"{prefix}_get_num_threads"], library[f"{prefix}_set_num_threads"]
    return None


def minimum(cost: Callable[[Points], tuple[Any, Floats]], start: Points, **options: Any) -> Floats:
    """The flat positions at which the method stops. `cost` gives a value and its gradient."""
    from scipy.optimize import minimize

    # SciPy's own memory of the gradient (``jac=True``) costs as much as a small graph's forces.
    last_point, last_gradient = b"", start

    def value(flat: Points) -> Any:
        nonlocal last_point, last_gradient
        last_point = flat.tobytes()
        total, last_gradient = cost(flat)
        return total

    def gradient(flat: Points) -> Floats:
        return last_gradient if flat.tobytes() == last_point else cost(flat)[1]

    def solve() -> Floats:
        return minimize(value, start.ravel(), method="L-BFGS-B", jac=gradient, options=options).x

    # OpenBLAS wakes its threads for each of the method's tiny solves, which doubles their time. Its
    # setting holds for the whole process, so it is changed only if no other thread could notice.
    alone = threading.active_count() == 1 and start.size <= _MOST_SERIAL_COORDINATES
    if not alone or (threads := openblas_threads()) is None:
        return solve()
    get_threads, set_threads = threads
    before = get_threads()
    try:
        set_threads(1)
        return solve()
    finally:
        set_threads(before)  # Unlike a context manager, this has no frame for Ctrl-C to stop.
