"""Routes, service areas and points, drawn over the map of their graph."""

from collections.abc import Hashable, Iterable
from itertools import cycle, pairwise
from math import inf
from typing import TYPE_CHECKING, Any

import networkx as nx
import numpy as np

from nx_spatial.core.arguments import require_graph, warn
from nx_spatial.core.registry import exports
from nx_spatial.core.types import Floats
from nx_spatial.drawing.canvas import axes_or_current, extend_legend
from nx_spatial.drawing.maps import draw_spatial
from nx_spatial.drawing.marks import (
    SMALLEST_AREA,
    add_lines,
    finish,
    legend_width,
    one_each,
    room_for_each,
    scaled,
    shares,
)
from nx_spatial.drawing.placing import area_positions, drawn_positions
from nx_spatial.drawing.projection import Projection
from nx_spatial.drawing.values import edge_records, point_values
from nx_spatial.engines.routing.snapped import SnappedPoint, SnappedPoints, missing_street
from nx_spatial.geometry import MetricArgument, PosArgument
from nx_spatial.geometry.reading import numbers_in
from nx_spatial.routing.snapping import snap_points

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ROUTE_COLORS = ("tab:red", "tab:blue", "tab:orange", "tab:green", "tab:purple", "tab:brown")


@exports
def draw_routes(
    G: nx.Graph,
    routes: Iterable[Any],
    *,
    weight: Hashable = "length",
    pos: PosArgument = None,
    metric: MetricArgument = None,
    ax: "Axes | None" = None,
    label: str | None = None,
    color: Any = None,
    width: float = 2.5,
) -> "Axes":
    """Draw one route or several along their streets, over the map of a graph.

    Parameters
    ----------
    routes : list of nodes, or several such lists
        A route may start and end with a snapped point: ``[home, *router.path(home, shop), shop]``.
    weight : str
        Of parallel edges, a route takes the one with the least of this attribute.
    pos, metric, ax : optional
        As for `draw_spatial`. Empty axes first get the graph's edges, in gray.
    label : str, optional
        An entry for the legend.
    color : optional
        One color for all. By default the routes take six colors in turn.
    width : float
        In points.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> G = nx.random_geometric_graph(200, 0.15, seed=1)
    >>> ax = nx_spatial.draw_routes(G, nx.shortest_path(G, 0, 1), ax=Figure().subplots())
    """
    picture = Projection(drawn_positions(G, pos, metric))
    listed = list(routes)
    if listed and (listed[0] in G or not isinstance(listed[0], list | tuple | np.ndarray | None)):
        listed = [listed]
    lines: list[Floats] = []
    colors, broken = [], 0
    for route, own in zip(listed, cycle(_ROUTE_COLORS if color is None else [color])):
        steps = [] if route is None else [_step(G, a, b, weight) for a, b in pairwise(route)]
        steps = [step for step in steps if step is not None]
        traced, shown = picture.edge_lines([edge for edge, _, _ in steps])
        broken += route is None or len(np.unique(shown)) < len(steps)
        lines += [
            _part(line, steps[i][1], steps[i][2], picture.aspect)
            for line, i in zip(traced, shown, strict=True)
        ]
        colors += [own] * len(traced)
    if broken:
        warn(
            f"{broken:,} of {len(listed):,} routes are None or pass a node without a position, "
            "and are not drawn in full"
        )
    ax = _with_map(G, pos, metric, ax)
    legend = legend_width(ax)
    strokes = add_lines(ax, picture, lines, colors=colors, linewidths=width, zorder=3)
    _name(ax, strokes, label if lines else None)
    finish(ax, picture, legend)
    return ax


@exports
def draw_service_area(
    G: nx.Graph,
    area: nx.Graph,
    *,
    pos: PosArgument = None,
    metric: MetricArgument = None,
    ax: "Axes | None" = None,
    label: str | None = None,
    color: Any = None,
    cmap: Any = None,
    key: bool = True,
    width: float | None = None,
) -> "Axes":
    """Draw the streets of a service area, colored by distance, over the map of a graph.

    Parameters
    ----------
    area : graph
        From `service_area`. An edge has the color of the mean ``distance`` of its ends.
    pos, metric, ax, label, cmap, key : optional
        As for `draw_spatial`. Empty axes first get the graph's edges, in gray.
    color : optional
        One color for the whole area, which may then be any subgraph. `label` goes into the legend.
    width : float, optional
        In points.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> G = nx.random_geometric_graph(200, 0.15, seed=1)
    >>> area = nx_spatial.service_area(G, [0], 2.5, weight=None)
    >>> ax = nx_spatial.draw_service_area(G, area, ax=Figure().subplots())
    """
    require_graph(area)
    whole = drawn_positions(G, pos, metric)
    picture = Projection(area_positions(area, whole, pos), Projection(whole))
    edges = edge_records(area)
    distance = dict(area.nodes("distance"))
    if color is None and None in distance.values():
        raise ValueError("the area's nodes have no 'distance', as service_area gives; pass color=")
    lines, shown = picture.edge_lines(edges)

    ax = _with_map(G, pos, metric, ax)
    from nx_spatial.drawing.colors import by_value

    legend = legend_width(ax)
    if width is None:
        width = float(np.clip(0.3 * room_for_each(ax, G.number_of_edges()), 0.5, 3))
    colors = color
    if color is None:
        means = [(distance[edges[i][0]] + distance[edges[i][1]]) / 2 for i in shown.tolist()]
        limit = max(distance.values(), default=0)
        colors = by_value(ax, means, label or "distance", key, False, cmap, None, 0, limit)[0]
    strokes = add_lines(ax, picture, lines, colors=colors, linewidths=width, zorder=2.5)
    _name(ax, strokes, label if key and color is not None else None)
    finish(ax, picture, legend)
    return ax


@exports
def draw_points(
    G: nx.Graph,
    points: Any,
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
    color: Any = "tab:red",
    marker: Any = "o",
    size: Any = None,
    size_by: Any = None,
) -> "Axes":
    """Draw places such as homes or shops, colored by value, over the map of a graph.

    Parameters
    ----------
    points
        The result of `snap_points`, or anything that it takes, in any ``crs``. A thin line joins a
        snapped point to its place on the street, if it has one.
    values, size_by : optional
        A mapping or Series by the points' labels, or a sequence in their order. They set the colors
        and the areas.
    pos, metric, ax, label, cmap, norm, vmin, vmax, categorical, key : optional
        As for `draw_spatial`. Empty axes first get the graph's edges, in gray.
    color : optional
        The color of all points, if there are no `values`. `label` then goes into the legend.
    marker, size : optional
        As in matplotlib's ``scatter``. With `size_by`, the size is that of the greatest.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> G = nx.random_geometric_graph(200, 0.15, seed=1)
    >>> ax = nx_spatial.draw_points(G, [(0.2, 0.3), (0.7, 0.5)], [4, 9], ax=Figure().subplots())
    """
    whole = drawn_positions(G, pos, metric)
    picture = Projection(whole)
    is_snapped = isinstance(points, SnappedPoints)
    if not is_snapped:
        placed = G if len(whole.nodes) == len(G) else G.subgraph(whole.nodes)
        points = snap_points(placed, points, to="node", pos=pos, metric=metric)
    elif points.crs != whole.crs:
        raise ValueError(
            f"the points were snapped to a graph with the crs {points.crs}, not {whole.crs}; "
            "snap them to this one"
        )
    listed = None if values is None else point_values("values", points.index, values)
    amounts = None if size_by is None else shares(point_values("size_by", points.index, size_by))
    at = picture.place(points.original)

    ax = _with_map(G, pos, metric, ax)
    from nx_spatial.drawing.colors import by_value

    if size is None:
        size = np.clip(0.1 * room_for_each(ax, len(at)) ** 2, 2, 60) * (1 if amounts is None else 4)
    sizes = scaled(one_each(size, len(at), "size"), amounts, SMALLEST_AREA)
    legend, order = legend_width(ax), np.arange(len(at))
    if listed is not None:
        colors, rank, _ = by_value(ax, listed, label, key, categorical, cmap, norm, vmin, vmax)
        order = np.argsort(rank if amounts is None else -sizes, kind="stable")
        color = colors[order]
    if is_snapped:
        ties = np.stack([at[points.found], picture.place(points.coordinates[points.found])], axis=1)
        add_lines(ax, picture, list(ties), colors="#606060", linewidths=0.4, zorder=3.5)
    x, y = at[order].T
    dots = ax.scatter(x, y, sizes[order], color=color, marker=marker, zorder=4)
    if np.size(dots.get_facecolor()) and marker not in ("x", "+"):
        dots.set(edgecolor="white", linewidth=np.minimum(0.08 * np.sqrt(sizes[order]), 0.7))
    _name(ax, dots, label if key and listed is None and len(at) else None)
    finish(ax, picture, legend)
    return ax


def _with_map(G: nx.Graph, pos: PosArgument, metric: MetricArgument, ax: "Axes | None") -> "Axes":
    """The axes to draw on, with the graph's edges if they were empty."""
    ax = axes_or_current(ax)
    return ax if ax.has_data() else draw_spatial(G, pos=pos, metric=metric, ax=ax, node_size=0)


def _name(ax: "Axes", artist: Any, label: str | None) -> None:
    """Add an entry to the legend, after those of any categories."""
    if label is None:
        return
    from matplotlib.patches import Patch

    artist.set_label(label)
    old: Any = ax.get_legend()
    categories = [entry for entry in old.legend_handles if isinstance(entry, Patch)] if old else []
    title = old.get_title().get_text() if old else None
    extend_legend(ax, [*categories, artist], title=title, loc="center right", handlelength=1)


def _step(G: nx.Graph, a: Any, b: Any, weight: Hashable) -> Any:
    """The edge from one stop of a route to the next, and the fractions of it between which it runs.

    None if the two are at one node.
    """
    a, b = (
        end.node if type(end) is SnappedPoint and end.node is not None else end for end in (a, b)
    )
    if type(b) is SnappedPoint:
        a, b = b, a
    if type(a) is not SnappedPoint:
        if a == b and a in G and not G.has_edge(a, b):
            return None
        if not G.has_edge(a, b):
            raise nx.NetworkXError(f"a route goes from {a!r} to {b!r}, but no edge does")
        parallel = G[a][b].values() if G.is_multigraph() else [G[a][b]]
        return (a, b, min(parallel, key=lambda data: numbers_in(data.get(weight)) or (inf,))), 0, 1
    if a.street is None or a.edge is None:
        raise nx.NetworkXError(f"the point {a.label!r} of a route has no place on the graph")
    if not G.has_edge(*a.edge):
        raise missing_street(a.street)
    ends = [(a.edge[0], 0.0), (a.edge[1], 1.0)]
    if type(b) is SnappedPoint:
        stops = [b.fraction] if b.edge == a.edge else []
    else:
        stops = [fraction for node, fraction in ends if node == b]
    if not stops:
        raise nx.NetworkXError(f"a route joins the point {a.label!r} to {b!r}, off its edge")
    stop = min(stops, key=lambda fraction: abs(fraction - a.fraction))
    return (*a.edge, G.edges[a.edge]), *sorted([a.fraction, stop])


def _part(line: Floats, start: float, stop: float, aspect: float) -> Floats:
    """The part of a line between two fractions of its length."""
    if (start, stop) == (0, 1):
        return line
    along = np.append(0, np.hypot(*(np.diff(line, axis=0) * (1, aspect)).T).cumsum())
    low, high = start * along[-1], stop * along[-1]
    kept = [low, *along[(along > low) & (along < high)], high]
    return np.column_stack([np.interp(kept, along, axis) for axis in line.T])
