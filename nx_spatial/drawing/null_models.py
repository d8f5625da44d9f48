"""The plot of a result of `compare_to_null`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from nx_spatial.core.registry import exports
from nx_spatial.core.types import Floats, Node
from nx_spatial.drawing.canvas import GREY, axes_or_current, extend_legend, name_axes
from nx_spatial.drawing.values import finite_mask
from nx_spatial.studies.comparison import NullComparison

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@exports
def plot_null(
    comparison: NullComparison,
    node: Node = None,
    *,
    bins: Any = None,
    ax: "Axes | None" = None,
    label: str = "statistic",
) -> "Axes":
    """Plot a histogram of a statistic under a null model, with a line at its observed value.

    Parameters
    ----------
    comparison : NullComparison
        What `compare_to_null` returned. Values that are not finite are left out, with a warning.
    node : optional
        Which node to show, if the statistic has a value for each.
    bins : optional
        As in matplotlib. By default a few whole numbers get a bin each.
    ax : matplotlib.axes.Axes, optional
        By default the current axes.
    label : str
        The statistic's name, shown as typed.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> import networkx as nx, nx_spatial
    >>> from matplotlib.figure import Figure
    >>> G = nx.spatial_preferential_attachment_graph(100, 3, beta=3, seed=1)
    >>> result = nx_spatial.compare_to_null(G, nx.transitivity, samples=20, seed=1)
    >>> ax = nx_spatial.plot_null(result, label="transitivity", ax=Figure().subplots())
    """
    if not isinstance(comparison, NullComparison):
        raise TypeError(f"expected what compare_to_null returns, not {type(comparison).__name__}")
    parts = [comparison.observed, comparison.null, comparison.z_score, comparison.p_value]
    if isinstance(comparison.observed, Mapping):
        if node is None:
            raise ValueError(
                "the statistic has a value for each node: name one, or map them all with "
                "draw_spatial(G, comparison.z_score)"
            )
        if node not in comparison.observed:
            raise ValueError(f"the comparison has no node {node!r}")
        parts = [part[node] for part in parts]
    elif node is not None:
        raise ValueError("a node was named, but the statistic is one number for the whole graph")
    observed, null, z_score, p_value = parts
    null = np.asarray(null, float)
    null = null[finite_mask(null, "null values")]

    ax = axes_or_current(ax)
    bins = _bins(null) if bins is None else bins
    ax.hist(null, bins, color=GREY, label=f"null model, {len(null):,} samples")
    found = f"observed {observed:.4g} (z = {z_score:.1f}, p = {p_value:.2g})"
    line = ax.axvline(observed, color="tab:red", linewidth=2, ymax=0.8, label=found)
    ax.margins(y=0.3)
    ax.locator_params(axis="y", integer=True)
    name_axes(ax, label, "samples")
    extend_legend(ax, [line], loc="upper center")
    return ax


def _bins(null: Floats) -> Any:
    low, high = null.min(), null.max()
    if high - low <= 40 and (null == null.round()).all():
        return np.arange(low - 0.5, high + 1)
    if high - low <= 1e-12 * abs(high):  # One value, but for rounding.
        return high + abs(high) * np.array([-0.01, 0.01])
    return "sturges" if len(null) < 100 else "rice"
