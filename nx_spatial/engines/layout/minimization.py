"""Minimizes a layout's cost by SciPy's L-BFGS-B, with the steps that it takes for networkx."""

from collections.abc import Callable
from typing import Any

from nx_spatial.core.types import Floats
from nx_spatial.engines.layout.all_pairs import Points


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

    return minimize(value, start.ravel(), method="L-BFGS-B", jac=gradient, options=options).x
