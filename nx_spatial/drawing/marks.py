"""What the layers of a map share: the sizes of marks, lines within a frame, and the view."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from nx_spatial.core.types import Floats
from nx_spatial.drawing.projection import Projection
from nx_spatial.drawing.values import as_numbers

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: The width and the area that show an amount of zero, as shares of those of the greatest amount.
THINNEST, SMALLEST_AREA = 0.13, 0.03


def room_for_each(ax: "Axes", count: int) -> float:
    """The side, in points, of each mark's share of the axes."""
    return 72 * math.sqrt(ax.bbox.width * ax.bbox.height / max(count, 1)) / ax.figure.dpi


def one_each(size: Any, count: int, name: str) -> Floats:
    """A size for each of `count` marks, from the argument `name`."""
    sizes = np.asarray(size, float)
    if sizes.shape not in ((), (count,)) or not (sizes >= 0).all():
        raise ValueError(f"{name} must be one size or {count} sizes, and none negative")
    return np.broadcast_to(sizes, count)


def shares(amounts: list[Any]) -> Floats:
    """Each amount of ``size_by`` over the greatest finite one. A missing one counts as zero."""
    numbers = as_numbers(amounts, flags=True)
    if numbers is None or (numbers < 0).any():
        raise ValueError("size_by must hold numbers, and none negative")
    top = numbers.max(initial=0, where=np.isfinite(numbers))
    return np.minimum(np.nan_to_num(numbers / (top or 1)), 1)


def scaled(sizes: Floats, shares: Floats | None, least: float) -> Floats:
    """Sizes that grow with the shares, from `least` times the full size."""
    return sizes if shares is None else sizes * (least + (1 - least) * shares)


def add_lines(ax: "Axes", picture: Projection, lines: list[Floats], **style: Any) -> Any:
    """Draw lines, cut off at the picture's frame if it has one."""
    from matplotlib.collections import LineCollection
    from matplotlib.patches import Rectangle

    strokes = LineCollection(lines, **{"capstyle": "round", "zorder": 1, **style})
    ax.add_collection(strokes, autolim=picture.frame is None)
    if picture.frame is not None:
        low, high = picture.frame
        strokes.set_clip_path(Rectangle(low, *(high - low), transform=ax.transData))
    return strokes


def legend_width(ax: "Axes") -> float:
    """The width of the legend in pixels, or 0 if there is none."""
    legend = ax.get_legend()
    return 0 if legend is None else legend.get_window_extent().width


def finish(ax: "Axes", picture: Projection, old_legend_width: float) -> None:
    """Give the map true proportions, no axes, and room for what its legend has grown by."""
    if (growth := legend_width(ax) - old_legend_width) > 0:
        _make_room(ax, growth, picture.aspect)
    ax.set_aspect(picture.aspect)
    ax.set_axis_off()


def _make_room(ax: "Axes", pixels: float, aspect: float) -> None:
    """Leave a strip free on the right. A legend outside the axes could fall off the figure."""
    slot = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
    pixels = min(1.1 * pixels, slot.width / 2)
    view = ax.viewLim
    zoom = min((slot.width - pixels) / view.width, slot.height / (view.height * aspect))
    ax.set_xlim(view.x0, view.x1 + pixels / zoom)
