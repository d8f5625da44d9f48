"""The plot of the records of `sweep`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from nx_spatial.core.registry import exports
from nx_spatial.core.types import Floats
from nx_spatial.drawing.canvas import VERBATIM, axes_or_current, extend_legend, name_axes
from nx_spatial.drawing.curves import cell_key, curve_parameters, require_intact
from nx_spatial.drawing.values import as_numbers, finite_mask
from nx_spatial.studies.records import is_empty, parsed, stored_records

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
        What `sweep` returned, also as read from CSV or JSON. Records whose `y` is empty or not
        finite are left out, with a warning.
    x, y : str
        The parameter and the statistic. A parameter that is not a number gets error bars instead.
    by : str or list of str, optional
        The parameters that get a curve for each of their values. By default all others that vary,
        so that different ensembles are never pooled unasked; ``by=[]`` pools them. If the records
        no longer show which columns are parameters, a `ValueError` asks for it.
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
    rows = stored_records(records)
    if not rows:
        raise ValueError("there are no records to plot")
    across, up = _column(rows, x), _column(rows, y)
    require_intact(rows, x)
    if by is None:
        by = curve_parameters(rows, x, y)
        for name in by:
            require_intact(rows, name)
    settings = [
        [f"{name} = {text}" for text in _texts(rows, name)]
        for name in ([by] if isinstance(by, str) else by)
    ]
    if label is not None:
        settings.insert(0, [str(label)] * len(rows))
    curves = np.array([", ".join(setting[i] for setting in settings) for i in range(len(rows))])

    heights = as_numbers([None if is_empty(cell) else parsed(cell) for cell in up], flags=True)
    if heights is None:
        raise ValueError(f"{y!r} must be one number in each record")
    finite = finite_mask(heights, f"values of {y!r}")
    xs, ticks = as_numbers(list(map(parsed, across))), None
    if xs is None or not np.isfinite(xs).all():
        texts = _texts(rows, x)
        ticks = list(dict.fromkeys(texts))
        xs = np.array([ticks.index(text) for text in texts])

    ax = axes_or_current(ax)
    lines = []
    for curve in dict.fromkeys(curves[finite].tolist()):
        kept = finite & (curves == curve)
        at, mean, reach = _summary(xs[kept], heights[kept], band)
        lines += ax.plot(at, mean, "o" if ticks else "o-", markersize=4, label=curve)
        color = lines[-1].get_color()
        if band and ticks:
            ax.vlines(at, mean - reach, mean + reach, colors=color)
        elif band:
            ax.fill_between(at, mean - reach, mean + reach, color=color, alpha=0.2, linewidth=0)
    if ticks:
        ax.set_xticks(range(len(ticks)), ticks, **VERBATIM)
    name_axes(ax, x, y)
    if settings:
        extend_legend(ax, lines)
    return ax


def _column(rows: list[Any], name: str) -> list[Any]:
    if not any(name in row for row in rows):
        raise ValueError(f"a record has no {name!r}; it has {list(rows[0])}")
    return [row.get(name) for row in rows]


def _texts(rows: list[Any], name: str) -> list[str]:
    """A column as text, with one spelling for each value."""
    spellings: dict[Any, str] = {}
    return [spellings.setdefault(cell_key(cell), str(cell)) for cell in _column(rows, name)]


def _summary(xs: Floats, heights: Floats, band: Band) -> tuple[Floats, Floats, Floats]:
    """The distinct x values, the mean height at each, and the band's reach: NaN for one sample."""
    at, group, count = np.unique(xs, return_inverse=True, return_counts=True)
    mean = np.bincount(group, heights) / count
    freedom = np.where(count > 1, count - 1, np.nan)
    reach = np.sqrt(np.bincount(group, (heights - mean[group]) ** 2) / freedom)
    if band != "std":
        reach /= np.sqrt(count)
    if band == "ci":
        from scipy.special import stdtrit

        reach *= stdtrit(freedom, 0.975)
    return at, mean, reach
