"""A degree distribution on logarithmic axes."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

import numpy as np

from nx_spatial.core.registry import exports
from nx_spatial.core.types import Floats
from nx_spatial.drawing.canvas import axes_or_current, extend_legend, name_axes
from nx_spatial.studies.degrees import Degrees, degree_histogram
from nx_spatial.studies.power_law import PowerLawFit

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@exports
def plot_degree_distribution(
    data: Degrees,
    fit: PowerLawFit | None = None,
    *,
    histogram: bool | None = None,
    kind: Literal["cumulative", "binned"] = "cumulative",
    bins_per_decade: float = 6,
    ax: "Axes | None" = None,
    label: str | None = None,
) -> "Axes":
    """Plot a degree distribution on logarithmic axes, where a power law is a straight line.

    Parameters
    ----------
    data : graph, degree view, mapping or iterable
        As for `fit_power_law`. Nodes of degree 0 count in the shares but cannot be shown.
    fit : PowerLawFit, optional
        A fit to the same data, drawn as a dashed line from its cut-off on.
    histogram : bool, optional
        Whether `data` has the number of nodes of each degree, as for `fit_power_law`.
    kind : {"cumulative", "binned"}
        The share of nodes with each degree or more; or the share with each degree, averaged over
        the whole numbers in bins of equal logarithmic width.
    bins_per_decade : float
        For ``"binned"``.
    ax : matplotlib.axes.Axes, optional
        By default the current axes. Draw several distributions on one to compare them.
    label : str, optional
        The entry in the legend, shown as typed.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> import networkx as nx, nx_spatial
    >>> from matplotlib.figure import Figure
    >>> G = nx.barabasi_albert_graph(2000, 3, seed=1)
    >>> fit = nx_spatial.fit_power_law(G, samples=0)
    >>> ax = nx_spatial.plot_degree_distribution(G, fit, ax=Figure().subplots())
    """
    if kind not in ("cumulative", "binned"):
        raise ValueError(f"kind must be 'cumulative' or 'binned', not {kind!r}")
    if not 0 < bins_per_decade <= 1000:
        raise ValueError(f"bins_per_decade must be above 0 and at most 1000: {bins_per_decade!r}")
    if not isinstance(fit, PowerLawFit | None):
        raise TypeError(f"fit must be what fit_power_law returns, not {type(fit).__name__}")
    values, counts = degree_histogram(data, histogram)
    if not values.any():
        raise ValueError("no degree is above 0, so there is nothing to show on logarithmic axes")
    shares = np.append(counts[::-1].cumsum()[::-1] / counts.sum(), 0)

    def curve(start: float, share_at_least: Callable[[Floats], Floats]) -> tuple[Floats, Floats]:
        if kind == "cumulative":
            degrees = values[values >= start]
            return degrees, share_at_least(degrees)
        count = math.ceil(bins_per_decade * math.log10((values[-1] + 1) / start))
        edges = np.unique(np.geomspace(start, values[-1] + 1, max(count, 0) + 1).round())
        heights = -np.diff(share_at_least(edges)) / np.diff(edges)
        return np.sqrt(edges[:-1] * (edges[1:] - 1))[heights > 0], heights[heights > 0]

    ax = axes_or_current(ax)
    observed = curve(values[values > 0][0], lambda k: shares[np.searchsorted(values, k)])
    (dots,) = ax.loglog(*observed, "o", markersize=4, label=label)
    named = [] if label is None else [dots]
    if fit is not None:
        law = f"k ≥ {fit.xmin}: exponent {fit.alpha:.2f} ± {fit.standard_error:.2f}"
        line = curve(fit.xmin, fit.share_at_least)
        named += ax.plot(*line, "--", color="black", linewidth=1, label=law)
    what = "k or more" if kind == "cumulative" else "k"
    name_axes(ax, "degree k", f"share of nodes with degree {what}")
    if named:
        extend_legend(ax, named)
    return ax
