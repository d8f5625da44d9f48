"""Turns values into colors, with the key that explains them.

Each value gets an RGBA color, and a rank: higher ones are drawn on top.
"""

from collections import Counter
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, LogNorm, to_rgba
from matplotlib.patches import Patch

from nx_spatial.core.types import Floats
from nx_spatial.drawing.canvas import GREY, VERBATIM, extend_legend
from nx_spatial.drawing.scales import CROWDED_DOTS, CROWDED_LINES, QuantileNorm, choose_norm
from nx_spatial.drawing.values import as_numbers

# matplotlib's strong ten colors and then their pale forms, without the gray of missing values.
_DISTINCT = colormaps["tab20"]([i + pale for pale in (0, 1) for i in range(0, 20, 2) if i != 14])


def by_value(
    ax: Axes,
    values: list[Any],
    label: str | None,
    key: bool,
    categorical: bool,
    cmap: Any,
    norm: Any,
    vmin: float | None,
    vmax: float | None,
    lines: bool = False,
) -> tuple[Floats, Floats, Floats | None]:
    """Colors and ranks and, for amounts that differ, each one's share of the top of the scale."""
    if categorical or (numbers := as_numbers(values)) is None:
        return *_by_category(ax, values, cmap, label, key), None
    crowded = CROWDED_LINES if lines else CROWDED_DOTS
    scale = ScalarMappable(choose_norm(numbers, norm, vmin, vmax, crowded), cmap)
    scale.set_clim(vmin, vmax)
    colors, rank = _by_quantity(ax, numbers, scale, label, key)
    top: Any = scale.norm.vmax
    if (numbers < 0).any() or top <= 0 or len(np.unique(numbers)) < 2:
        return colors, rank, None
    return colors, rank, np.clip(rank / top, 0, 1)


def _by_quantity(
    ax: Axes, numbers: Floats, scale: ScalarMappable, label: str | None, key: bool
) -> tuple[Floats, Floats]:
    """Colors along a scale. Infinities, and zero on a log scale, take the colors at its ends."""
    norm: Any = scale.norm
    missing = np.isnan(numbers)
    on_scale = np.isfinite(numbers) & (numbers > (0 if isinstance(norm, LogNorm) else -np.inf))
    inside = numbers[on_scale] if on_scale.any() else np.ones(1)
    # With one limit given, the other must not fall on its wrong side.
    norm.autoscale_None(np.append(inside, [x for x in (norm.vmin, norm.vmax) if x is not None]))
    below, above = numbers < norm.vmin, numbers > norm.vmax
    if key:
        ends: Any = ["neither", "min", "max", "both"][int(below.any()) + 2 * int(above.any())]
        bar = ax.figure.colorbar(scale, ax=ax, extend=ends, shrink=0.8)
        if isinstance(norm, QuantileNorm):
            bar.set_ticks(norm.knots.tolist(), labels=norm.labels())
            label = f"{label} (quantile scale)" if label else "quantile scale"
        bar.set_label(label or "", **VERBATIM)
    colors = np.asarray(scale.to_rgba(np.where(on_scale, numbers, inside[0])))
    colors[below], colors[above] = scale.cmap.get_under(), scale.cmap.get_over()
    colors[missing] = to_rgba(GREY)
    return colors, np.where(missing, -np.inf, numbers)


def _by_category(
    ax: Axes, values: list[Any], cmap: Any, label: str | None, key: bool
) -> tuple[Floats, Floats]:
    """A color for each distinct value. The legend lists the most frequent, in their order."""
    names = [str(value) for value in values]
    counts = Counter(name for name in names if name not in ("None", "nan", "<NA>"))
    if cmap is None:
        palette = _DISTINCT
    else:
        cmap = colormaps.get_cmap(cmap)
        few = isinstance(cmap, ListedColormap) and cmap.N <= 20
        palette = cmap(np.arange(cmap.N) if few else np.linspace(0, 1, max(len(counts), 1)))
    common = [name for name, _ in counts.most_common()]
    listed = min(len(palette), len(_DISTINCT))
    common[:listed] = sorted(common[:listed], key=_natural)
    color = {name: palette[i % len(palette)] for i, name in enumerate(common)}
    if key and common:
        handles = [Patch(color=color[name], label=name) for name in common[:listed]]
        if len(common) > listed:
            handles.append(Patch(color="none", label=f"{len(common) - listed} more\nreuse these"))
        size = "x-small" if len(handles) > 10 else None
        extend_legend(ax, handles, title=label, loc="center right", fontsize=size, handlelength=1)
    gray = to_rgba(GREY)
    colors = np.array([color.get(name, gray) for name in names]).reshape(-1, 4)
    return colors, np.array([-counts.get(name, len(names) + 1) for name in names], float)


def _natural(name: str) -> list[Any]:
    """A sort key under which "group 2" comes before "group 10"."""
    return [(len(word) if word.isdigit() else np.inf, word) for word in name.split()]
