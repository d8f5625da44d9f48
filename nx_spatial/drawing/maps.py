"""A graph drawn where it lies."""

from typing import TYPE_CHECKING, Any

import networkx as nx
import numpy as np

from nx_spatial.core.arguments import warn
from nx_spatial.core.registry import exports
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.types import Floats
from nx_spatial.drawing.canvas import GREY, axes_or_current
from nx_spatial.drawing.marks import (
    SMALLEST_AREA,
    THINNEST,
    add_lines,
    finish,
    legend_width,
    one_each,
    room_for_each,
    scaled,
    shares,
)
from nx_spatial.drawing.placing import drawn_positions
from nx_spatial.drawing.projection import Projection
from nx_spatial.drawing.values import edge_records, node_or_edge_values
from nx_spatial.geometry import MetricArgument, PosArgument

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: With more nodes and edges than this, a PDF or SVG holds the graph as an image.
_RASTERIZED_FROM = 50_000


@exports
@collector_paused()
def draw_spatial(
    G: nx.Graph,
    values: Any = None,
    *,
    pos: PosArgument = None,
    metric: MetricArgument = None,
    ax: "Axes | None" = None,
    label: str | None = None,
    cmap: Any = None,
    norm: Any = None,
    vmin: float | None = None,
    vmax: float | None = None,
    categorical: bool = False,
    key: bool = True,
    node_size: Any = None,
    edge_width: Any = None,
    size_by: Any = None,
) -> "Axes":
    """Draw a graph at its positions, in true proportion, with nodes or edges colored by value.

    On a torus, an edge leaves by one side and comes back by the other. On the globe, long edges
    follow great circles. A street follows its ``geometry`` attribute. Positions on a line are
    joined by arches, those on a ring by chords, and of three or more axes the first two are shown.
    Directions are not shown. A node without a position is left out, and counted in a warning.

    Parameters
    ----------
    G : graph
    values : optional
        A mapping or pandas Series by node, or by edge as ``(u, v)`` or ``(u, v, key)``; the name of
        a node or edge attribute; a degree view; a sequence in node order, or else in edge order; or
        communities, as sets of nodes. Numbers get a color bar, and the highest are drawn on top.
        Anything else gets a legend. What is missing or NaN is grey.
    pos, metric : optional
        As for every spatial function. A `pos` that lies outside the graph's torus, or away from its
        place on the globe, is a layout, and is drawn on the plane.
    ax : matplotlib.axes.Axes, optional
        By default the current axes.
    label : str, optional
        What the values are; by default the attribute's name. Shown as typed.
    cmap, norm, vmin, vmax : optional
        As in matplotlib, and `norm` may also be ``"robust"``, a linear scale that ends at the 2nd
        or 98th percentile where that tail is long, or ``"quantile"``, which gives each part of the
        bar equally many values. Without `norm` and limits, the scale is robust, or by quantile if
        most values would still look alike. ``"linear"`` runs from the least to the greatest.
    categorical : bool
        Take numbers as the names of categories.
    key : bool
        Whether to add the color bar or legend.
    node_size, edge_width : float or sequence, optional
        In square points and in points; a sequence is in node or edge order. By default they suit
        the size of the graph and of the axes, and edges that are colored by numbers, none of them
        negative, grow wider with their value.
    size_by : optional
        Amounts, in any form of `values`, that set the areas of nodes or the widths of edges.
        `node_size` or `edge_width` is then that of the greatest.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> import networkx as nx, nx_spatial
    >>> from matplotlib.figure import Figure
    >>> G = nx.random_geometric_graph(200, 0.12, seed=1)
    >>> ax = nx_spatial.draw_spatial(G, G.degree, label="degree", ax=Figure().subplots())
    """
    positions = drawn_positions(G, pos, metric)
    picture = Projection(positions)
    edges = edge_records(G)
    listed, on_nodes = (None, True) if values is None else node_or_edge_values(G, edges, values)
    lines, shown = picture.edge_lines(edges)
    points, dots = picture.points, np.arange(len(G))
    if len(points) < len(G):
        placed = np.array([node in picture.number for node in G])
        dots, lost = dots[placed], len(edges) - len(np.unique(shown))
        warn(
            f"{len(G) - len(dots):,} of {len(G):,} nodes, such as {list(G)[placed.argmin()]!r}, "
            f"have no position, and are left out with their {lost:,} edges"
        )

    ax = axes_or_current(ax)
    from nx_spatial.drawing.colors import by_value

    node_shares = edge_shares = None
    if size_by is not None:
        amounts, of_nodes = node_or_edge_values(G, edges, size_by)
        node_shares, edge_shares = (shares(amounts), None) if of_nodes else (None, shares(amounts))
    sizes = _node_sizes(ax, len(G), node_size, node_shares, on_nodes)
    if edge_width is not None:
        one_each(edge_width, len(edges), "edge_width")

    legend = legend_width(ax)
    node_colors: Any = "#303030"
    edge_colors: Any = GREY
    if listed is not None:
        if label is None and isinstance(values, str):
            label = values
        # Only what is drawn sets the scale.
        marks, mark_of = np.unique(dots if on_nodes else shown, return_inverse=True)
        drawn = [listed[i] for i in marks.tolist()]
        colors, rank, heights = by_value(
            ax, drawn, label, key, categorical, cmap, norm, vmin, vmax, lines=not on_nodes
        )
        order = np.argsort(rank[mark_of], kind="stable")
        if on_nodes:
            points, dots, node_colors = points[order], dots[order], colors[order]
        else:
            lines, shown = [lines[i] for i in order.tolist()], shown[order]
            edge_colors = colors[mark_of[order]]
            if edge_shares is None and edge_width is None and heights is not None:
                edge_shares = np.zeros(len(edges))
                edge_shares.put(marks.astype(np.intp), heights)
    widths = _edge_widths(ax, len(edges), edge_width, edge_shares, on_nodes)

    rasterized = len(G) + len(edges) > _RASTERIZED_FROM
    widths = widths[shown] if np.ndim(widths) else widths
    add_lines(ax, picture, lines, colors=edge_colors, linewidths=widths, rasterized=rasterized)
    x, y = points.T
    ax.scatter(x, y, sizes[dots], color=node_colors, lw=0, rasterized=rasterized, zorder=2)
    if picture.frame is not None:
        (left, bottom), (right, top) = picture.frame
        corners = [left, right, right, left], [bottom, bottom, top, top]
        ax.fill(*corners, fill=False, color=GREY, linewidth=0.8)
    ax.margins(0.03)
    finish(ax, picture, legend)
    return ax


def _node_sizes(ax: "Axes", count: int, size: Any, shares: Floats | None, colored: bool) -> Floats:
    if size is None:
        usual = np.clip(0.12 * room_for_each(ax, count) ** 2, 0.5, 60)
        size = 6 * usual if shares is not None else usual if colored else 0
    return scaled(one_each(size, count, "node_size"), shares, SMALLEST_AREA)


def _edge_widths(ax: "Axes", count: int, width: Any, shares: Floats | None, plain: bool) -> Any:
    if width is None:
        room = room_for_each(ax, count)
        if shares is not None:
            # The more edges are near the greatest amount, the less width each can have.
            crowding = max(shares.sum() / max(count, 1), 0.2)
            width = np.clip(0.14 * room / crowding, 0.5, 5)
        else:
            width = np.clip(room * (0.07 if plain else 0.2), 0.15, 1 if plain else 2.5)
    return scaled(np.asarray(width, float), shares, THINNEST)
