"""Minimizes a layout's cost by SciPy's L-BFGS-B, with the steps that it takes for networkx."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock
from typing import Any

from nx_spatial.core.types import Floats
from nx_spatial.engines.layout.all_pairs import Points

# For fewer coordinates, finding the libraries takes longer than it saves. For many more, BLAS
# shares a dot product among its threads, and their number shows in the last bit.
_SERIAL_SIZES = range(40, 4000)
_limiting = Lock()


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


@contextmanager
def _serial_blas(size: int) -> Iterator[None]:
    """OpenBLAS wakes its threads for each of the method's tiny solves, which doubles their time."""
    # The limit holds for the whole process, so of overlapping calls only one sets and lifts it.
    if size in _SERIAL_SIZES and not _limiting.locked():
        with _limiting, _blas().limit(limits=1):
            yield
    else:
        yield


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

    with _serial_blas(start.size):
        return minimize(value, start.ravel(), method="L-BFGS-B", jac=gradient, options=options).x
