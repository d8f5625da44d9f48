"""Plots of the results of `sweep` and `compare_to_null`."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from nx_spatial.core.arguments import warn
from nx_spatial.core.registry import exports
from nx_spatial.core.types import Floats, Node
from nx_spatial.drawing.canvas import GREY, VERBATIM, axes_or_current, extend_legend, name_axes
from nx_spatial.drawing.values import as_numbers
from nx_spatial.studies.comparison import NullComparison
from nx_spatial.studies.ensembles import as_records

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Band = Literal["std", "sem", "ci"] | None


@exports
def plot_sweep(
    records: Iterable[Mapping[str, Any]],
    x: str,
    y: str,
    *,
    by: str | Sequence[str] | None = None,
    band: Band = "std",
    ax: "Axes | None" = None,
    label: str | None = None,
) -> "Axes":
    """Plot the mean of a statistic against a parameter, with an error band.

    Parameters
    ----------
    records : list of dicts, or pandas.DataFrame
        What `sweep` returned. Records whose `y` is not finite are left out, with a warning.
    x, y : str
        The parameter and the statistic. A parameter that is not a number gets error bars instead.
    by : str or list of str, optional
        The parameters that get a curve for each of their values. By default all others that vary,
        so that different ensembles are never pooled unasked; ``by=[]`` pools them.
    band : {"std", "sem", "ci"} or None
        How far the band reaches to each side: the samples' standard deviation, the standard error
        of their mean, or that mean's 95% confidence interval (Student's t).
    ax : matplotlib.axes.Axes, optional
        By default the current axes.
    label : str, optional
        The entry in the legend, or the start of each. All text is shown as typed.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> import nx_spatial
    >>> from matplotlib.figure import Figure
    >>> records = [{"beta": b, "sample": i, "length": 1 / b + i} for b in (1, 2) for i in (0, 1)]
    >>> ax = nx_spatial.plot_sweep(records, "beta", "length", ax=Figure().subplots())
    >>> ax.lines[0].get_ydata().tolist()
    [1.5, 1.0]
    """
    if band not in ("std", "sem", "ci", None):
        raise ValueError(f"band must be 'std', 'sem', 'ci' or None, not {band!r}")
    rows = as_records(records)
    if not rows:
        raise ValueError("there are no records to plot")
    if by is None:
        # In a sweep's records, the parameters are what comes before "sample".
        others = takewhile("sample".__ne__, rows[0]) if "sample" in rows[0] else ()
        by = [name for name in others if name not in (x, y) and len(set(_texts(rows, name))) > 1]
    settings = [
        [f"{name} = {text}" for text in _texts(rows, name)]
        for name in ([by] if isinstance(by, str) else by)
    ]
    if label is not None:
        settings.insert(0, [str(label)] * len(rows))
    curves = np.array([", ".join(setting[i] for setting in settings) for i in range(len(rows))])

    heights = as_numbers(_column(rows, y), flags=True)
    if heights is None:
        raise ValueError(f"{y!r} must be one number in each record")
    finite = _finite(heights, f"values of {y!r}")
    places, ticks = as_numbers(_column(rows, x)), None
    if places is None or not np.isfinite(places).all():
        texts = _texts(rows, x)
        ticks = list(dict.fromkeys(texts))
        places = np.array([ticks.index(text) for text in texts])

    ax = axes_or_current(ax)
    lines = []
    for curve in dict.fromkeys(curves[finite].tolist()):
        kept = finite & (curves == curve)
        at, mean, reach = _summary(places[kept], heights[kept], band)
        lines += ax.plot(at, mean, "o" if ticks else "o-", markersize=4, label=curve)
        colour = lines[-1].get_color()
        if band and ticks:
            ax.vlines(at, mean - reach, mean + reach, colors=colour)
        elif band:
            ax.fill_between(at, mean - reach, mean + reach, color=colour, alpha=0.2, linewidth=0)
    if ticks:
        ax.set_xticks(range(len(ticks)), ticks, **VERBATIM)
    name_axes(ax, x, y)
    if settings:
        extend_legend(ax, lines)
    return ax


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
    >>> G = nx.periodic_geometric_graph(100, 0.15, seed=1)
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
    null = null[_finite(null, "null values")]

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


def _column(rows: list[Any], name: str) -> list[Any]:
    for row in rows:
        if name not in row:
            raise ValueError(f"a record has no {name!r}; it has {list(row)}")
    return [row[name] for row in rows]


def _texts(rows: list[Any], name: str) -> list[str]:
    return [str(value) for value in _column(rows, name)]


def _finite(numbers: Floats, what: str) -> Any:
    finite = np.isfinite(numbers)
    if not finite.any():
        raise ValueError(f"none of the {what} is finite")
    if not finite.all():
        warn(f"{(~finite).sum()} of {len(finite)} {what} are not finite, and are left out")
    return finite


def _summary(places: Floats, heights: Floats, band: Band) -> tuple[Floats, Floats, Floats]:
    """The distinct places, the mean height at each, and the band's reach: NaN for one sample."""
    at, group, count = np.unique(places, return_inverse=True, return_counts=True)
    mean = np.bincount(group, heights) / count
    freedom = np.where(count > 1, count - 1, np.nan)
    reach = np.sqrt(np.bincount(group, (heights - mean[group]) ** 2) / freedom)
    if band != "std":
        reach /= np.sqrt(count)
    if band == "ci":
        from scipy.special import stdtrit

        reach *= stdtrit(freedom, 0.975)
    return at, mean, reach


def _bins(null: Floats) -> Any:
    low, high = null.min(), null.max()
    if high - low <= 40 and (null == null.round()).all():
        return np.arange(low - 0.5, high + 1)
    if high - low <= 1e-12 * abs(high):  # One value, but for rounding.
        return high + abs(high) * np.array([-0.01, 0.01])
    return "sturges" if len(null) < 100 else "rice"
