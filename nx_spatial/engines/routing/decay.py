"""How the pull of a place falls with its distance."""

from collections.abc import Callable
from math import exp, inf
from typing import Any, TypeAlias

import numpy as np

from nx_spatial.core.arguments import real_number
from nx_spatial.core.types import Floats

Decay: TypeAlias = float | str | Callable[[Floats], Any] | None


def decay_function(decay: Decay, radius: float) -> Callable[[Floats], Any]:
    """The function from distances within the radius to factors, for the argument `decay`."""
    if decay is None:
        return lambda _: 1.0
    if callable(decay):
        return lambda lengths: _checked_factors(decay(lengths.copy()), lengths)
    if not isinstance(decay, str):
        rate = real_number("decay", decay)
        return lambda lengths: np.exp(-rate * lengths)
    if decay not in ("linear", "gaussian"):
        raise ValueError(f"decay must be a rate, 'linear', 'gaussian' or a function, not {decay!r}")
    if radius == inf:
        raise ValueError(f"decay={decay!r} falls to 0 at the radius, which must be finite")
    scale, floor = radius or 1, exp(-0.5)
    if decay == "linear":
        return lambda lengths: 1 - lengths / scale
    # In this form it is exactly 0 at the radius, so rounding leaves no demand there to divide by.
    return lambda lengths: np.expm1((1 - (lengths / scale) ** 2) / 2) * (floor / (1 - floor))


def _checked_factors(result: Any, lengths: Floats) -> Floats:
    factors = np.asarray(result, float)
    if factors.shape != lengths.shape:
        raise ValueError("decay must return an array with a factor for each distance")
    if not (usable := (factors >= 0) & (factors < inf)).all():
        bad = usable.argmin()
        raise ValueError(
            f"decay gave {factors[bad]} for the distance {lengths[bad]}; a factor must be finite "
            "and not negative"
        )
    return factors
