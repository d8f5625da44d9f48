"""A graph drawn where it lies."""

import math
from typing import TYPE_CHECKING, Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.node_index import NodeIndex
from nx_spatial.core.registry import exports
from nx_spatial.drawing.canvas import GREY, axes_or_current
from nx_spatial.drawing.projection import Projection
from nx_spatial.drawing.values import as_numbers, node_or_edge_values
from nx_spatial.geometry import MetricArgument, PosArgument, Positions, Sphere, Torus, locate
from nx_spatial.geometry.crs import outside_degrees

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: With more nodes and edges than this, a PDF or SVG holds the graph as an image.
_RASTERIZED_FROM = 50_000
#: Positions within this many degrees of latitude of the graph's own, on average, are no layout.
_NEARBY = 5


@exports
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
) -> "Axes":
    """Draw a graph at its positions, in true proportion, with nodes or edges colored by value.

    On a torus, an edge leaves by one side and comes back by the other. On the globe, long edges
    follow great circles. A street follows its ``geometry`` attribute. Positions on a line are
    joined by arches, those on a ring by chords, and of three or more axes the first two are shown.
    Directions are not shown.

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
        As in matplotlib. ``norm="log"`` suits betweenness.
    categorical : bool
        Take numbers as the names of categories.
    key : bool
        Whether to add the color bar or legend.
    node_size, edge_width : float or sequence, optional
        In square points and in points; a sequence is in node or edge order. By default they suit
        the size of the graph and of the axes.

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
    positions = locate(G, pos, metric) if pos is None or metric is not None else _given(G, pos)
    edges = list(G.edges(keys=True, data=True) if G.is_multigraph() else G.edges(data=True))
    listed, on_nodes = (None, True) if values is None else node_or_edge_values(G, edges, values)
    picture, node_index = Projection(positions), NodeIndex(positions.nodes)
    u, v = (node_index.numbers([edge[end] for edge in edges]) for end in (0, 1))
    lines, shown = picture.lines(u, v, [edge[-1].get("geometry") for edge in edges])

    ax = axes_or_current(ax)
    from matplotlib.cm import ScalarMappable
    from matplotlib.collections import LineCollection

    from nx_spatial.drawing.colors import by_category, by_quantity

    # Each mark gets about its share of the axes, whose side is in points.
    side = 72 * math.sqrt(ax.bbox.width * ax.bbox.height) / ax.figure.dpi
    if node_size is None:
        node_size = np.clip(0.12 * side**2 / max(len(G), 1), 0.5, 60) if on_nodes else 0
    if edge_width is None:
        share = side / math.sqrt(max(len(edges), 1))
        edge_width = np.clip(share * (0.07 if on_nodes else 0.2), 0.15, 1 if on_nodes else 2.5)
    sizes = _one_each(node_size, len(G), "node_size")
    widths = _one_each(edge_width, len(edges), "edge_width")

    points, old_legend = picture.points, ax.get_legend()
    node_colors: Any = "#303030"
    edge_colors: Any = GREY
    if listed is not None:
        if label is None and isinstance(values, str):
            label = values
        if categorical or (numbers := as_numbers(listed)) is None:
            colors, rank = by_category(ax, listed, cmap, label, key)
        else:
            if vmin is not None and vmax is not None and vmin > vmax:
                raise ValueError(f"vmin ({vmin}) is greater than vmax ({vmax})")
            scale = ScalarMappable(norm, cmap)
            scale.set_clim(vmin, vmax)
            colors, rank = by_quantity(ax, numbers, scale, label, key)
        order = np.argsort(rank if on_nodes else rank[shown], kind="stable")
        if on_nodes:
            points, sizes, node_colors = points[order], sizes[order], colors[order]
        else:
            lines, shown = [lines[i] for i in order.tolist()], shown[order]
            edge_colors = colors[shown]

    rasterized = len(G) + len(edges) > _RASTERIZED_FROM
    strokes = LineCollection(
        lines,
        colors=edge_colors,
        linewidths=widths[shown] if np.ndim(edge_width) else edge_width,
        capstyle="round",
        rasterized=rasterized,
        zorder=1,
    )
    ax.add_collection(strokes, autolim=picture.frame is None)
    x, y = points.T
    ax.scatter(x, y, sizes, color=node_colors, lw=0, rasterized=rasterized, zorder=2)
    if picture.frame is not None:
        (left, bottom), (right, top) = picture.frame
        corners = [left, right, right, left], [bottom, bottom, top, top]
        strokes.set_clip_path(ax.fill(*corners, fill=False, color=GREY, linewidth=0.8)[0])
    ax.margins(0.03)
    if (legend := ax.get_legend()) is not None and legend is not old_legend:
        _make_room(ax, legend.get_window_extent().width, picture.aspect)
    ax.set_aspect(picture.aspect)
    ax.set_axis_off()
    return ax


def _given(G: nx.Graph, pos: PosArgument) -> Positions:
    """Positions that the caller gave: in the graph's space if they lie there, else on the plane."""
    try:
        own = locate(G)
    except (nx.NetworkXError, ValueError):  # The graph need have no positions of its own.
        own = None
    try:
        given = locate(G, pos)
    except (nx.NetworkXError, ValueError):
        flat = locate(G, pos, "euclidean")
        points = flat.coordinates
        if G.graph.get("period") is None and points.shape[1] > 1:
            is_on_globe = own is not None and isinstance(own.metric, Sphere)
            if not (is_on_globe and outside_degrees(points).any()):
                raise
        return flat
    points = given.coordinates
    if own is not None and np.array_equal(points, own.coordinates):
        return given
    if isinstance(given.metric, Torus):
        is_layout = ((points < 0) | (points > given.metric.period)).any()
        if own is not None and not is_layout:
            raise ValueError(
                "pos differs from the graph's own positions, and may be a layout or lie on its "
                "torus; pass metric='euclidean' or metric='periodic'"
            )
    elif own is not None and isinstance(own.metric, Sphere) and isinstance(given.metric, Sphere):
        is_layout = np.abs(points[:, 1] - own.coordinates[:, 1]).mean() > _NEARBY
    else:
        return given
    return locate(G, pos, "euclidean") if is_layout else given


def _make_room(ax: "Axes", pixels: float, aspect: float) -> None:
    """Leave a strip free on the right. A legend outside the axes could fall off the figure."""
    slot = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
    pixels = min(1.1 * pixels, slot.width / 2)
    view = ax.viewLim
    zoom = min((slot.width - pixels) / view.width, slot.height / (view.height * aspect))
    ax.set_xlim(view.x0, view.x1 + pixels / zoom)


def _one_each(size: Any, count: int, name: str) -> Any:
    sizes = np.asarray(size, float)
    if sizes.shape not in ((), (count,)) or not (sizes >= 0).all():
        raise ValueError(f"{name} must be one size or {count} sizes, and none negative")
    return np.broadcast_to(sizes, count)
