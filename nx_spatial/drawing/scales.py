"""Color scales that a few extreme values cannot take over."""

from typing import Any

import numpy as np
from matplotlib.colors import FuncNorm, Normalize

from nx_spatial.core.types import Floats

#: The share of the values, at each end, that a robust scale may leave beyond it.
_TAIL = 0.02
#: An end is cut only if its tail is longer than this share of the scale between the tails.
_LONG_TAIL = 0.25
#: Values look alike if their middle half gets less than this share of the span between the tails.
#: A normal distribution has 0.33. Lines can do with less, since their widths differ too.
CROWDED_DOTS, CROWDED_LINES = 0.25, 0.1
#: Fewer distinct values than this can be told apart one by one, and keep a linear scale.
_FEWEST_FOR_QUANTILES = 20
_CLASSES = 8


class QuantileNorm(FuncNorm):
    """A scale with even steps between its `knots`, and linear from each knot to the next."""

    def __init__(self, knots: Floats) -> None:
        steps = np.linspace(0, 1, len(knots))
        there_and_back = (
            lambda x: np.interp(x, knots, steps),
            lambda y: np.interp(y, steps, knots),
        )
        super().__init__(there_and_back, knots[0], knots[-1])
        self.knots = knots

    def labels(self) -> list[str]:
        """The knots, to three significant digits, or as many as tell them apart."""
        for digits in range(3, 18):
            rounded = [float(f"{knot:.{digits}g}") for knot in self.knots]
            if len(set(rounded)) == len(rounded):
                break
        return [f"{knot:.{max(digits, 9)}g}" for knot in rounded]


def choose_norm(
    numbers: Floats, norm: Any, vmin: float | None, vmax: float | None, crowded: float
) -> Any:
    """What matplotlib takes as a norm, for the arguments of `draw_spatial`."""
    if vmin is not None and vmax is not None and vmin > vmax:
        raise ValueError(f"vmin ({vmin}) is greater than vmax ({vmax})")
    limited = vmin is not None or vmax is not None
    if norm not in ("robust", "quantile") and (norm is not None or limited):
        return norm
    low, high = -np.inf if vmin is None else vmin, np.inf if vmax is None else vmax
    finite = numbers[np.isfinite(numbers) & (numbers >= low) & (numbers <= high)]
    if not finite.size or np.ptp(finite := _without_rounding_errors(finite)) == 0:
        return None
    # Often most values are the least one, as where no trip passes. They would use up the scale.
    least = finite.min()
    rest = finite[finite > least]
    low, high = _robust_limits(np.append(rest, least), bool((finite == least).mean() > _TAIL))
    if norm is None and len(np.unique(rest)) >= _FEWEST_FOR_QUANTILES:
        start, first, third, stop = np.quantile(rest, [_TAIL, 0.25, 0.75, 1 - _TAIL])
        norm = "quantile" if third - first < crowded * (stop - start) else None
    if norm != "quantile":
        return Normalize(low, high)
    knots = np.quantile(rest, np.arange(1, _CLASSES + 1) / _CLASSES, method="inverted_cdf")
    ends = least if vmin is None else vmin, knots[-1] if vmax is None else vmax
    return QuantileNorm(np.unique([*ends, *knots[:-1]]))


def _without_rounding_errors(numbers: Floats) -> Floats:
    """The numbers in order, where those that differ only by rounding are equal. The range stays."""
    ordered = np.sort(numbers)
    noise = 1e-14 * np.abs(ordered).max()
    same = np.isclose(ordered[1:], ordered[:-1], rtol=1e-9, atol=noise)
    leaders = ordered[np.append(~same, True)]
    leaders[0] = ordered[0]
    return leaders[np.append(0, np.cumsum(~same))]


def _robust_limits(numbers: Floats, keep_least: bool) -> tuple[float, float]:
    """The least and greatest number, or the 2nd or 98th percentile where that tail is long."""
    least, most = numbers.min(), numbers.max()
    low = least if keep_least else np.quantile(numbers, _TAIL, method="lower")
    high = np.quantile(numbers, 1 - _TAIL, method="higher")
    if low == high:
        return least, most
    slack = _LONG_TAIL * (high - low)
    return low if low - least > slack else least, high if most - high > slack else most
