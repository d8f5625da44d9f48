"""Graphs that join points to those near them.

On the same points, the spanning tree lies within the relative neighborhood graph, that within
the Gabriel graph, and that within the Delaunay graph.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.arguments import whole_number
from nx_spatial.core.graph.building import build_graph, require_graph_memory
from nx_spatial.core.graph.internals import node_dict
from nx_spatial.core.registry import publishes
from nx_spatial.core.types import Counts
from nx_spatial.engines.random_graphs.placement import space_attributes
from nx_spatial.geometry import MetricArgument, PosArgument, Positions, locate_points
from nx_spatial.geometry.neighbors import (
    delaunay_pairs,
    empty_region_pairs,
    nearest_points,
    once_each,
    spanning_tree_pairs,
)
from nx_spatial.geometry.units import locate_checked

_REMOTE = 1e13


def _located(points: Any, pos: PosArgument, metric: MetricArgument, period: Any) -> Positions:
    if isinstance(points, nx.Graph):
        if period is not None:
            raise ValueError("period is for bare points; a graph has its own in G.graph['period']")
        return locate_checked(points, pos, metric, list(points))
    if pos is not None:
        raise ValueError("pos is for a graph; bare points are their own positions")
    return locate_points(points, metric, period=period)


def _refuse_no_data(positions: Positions) -> None:
    """Raise for a point so remote that floats make it equally far from all the others."""
    away = np.abs(positions.embedded - np.median(positions.embedded, axis=0)).max(axis=1)
    if away.max() > _REMOTE * max(np.median(away), 1):
        v = away.argmax()
        raise nx.NetworkXError(
            f"node {positions.nodes[v]!r} is at {positions.tuples[v]}, too far away to tell which "
            "points are nearest to it; leave it out if that stands for a missing position"
        )


def _built(G: nx.Graph, points: Any, positions: Positions, pairs: Counts) -> nx.Graph:
    G.graph.update(space_attributes(positions))
    node_data: Any = {"pos": positions.coordinates}
    if isinstance(points, nx.Graph):
        known = node_dict(points)
        places = zip(positions.nodes, positions.tuples, strict=True)
        node_data = [{**known[node], "pos": place} for node, place in places]
    lengths = {"length": positions.distances(*pairs.T)}
    return build_graph(G, positions.nodes, *pairs.T, node_data=node_data, edge_data=lengths)


def _joined(points: Any, positions: Positions, rule: Callable[[Positions], Any]) -> nx.Graph:
    """The graph that `rule` gives the first point at each place; the others hang on that one."""
    n = len(positions.nodes)
    order = np.lexsort(positions.embedded.T)
    ordered = positions.embedded[order]
    leads = np.ones(n, bool)
    leads[1:] = (ordered[1:] != ordered[:-1]).any(axis=1)
    firsts = order[leads]
    pairs = np.column_stack([firsts[leads.cumsum() - 1], order])
    if len(firsts) > 1:
        firsts.sort()
        nodes = [positions.nodes[v] for v in firsts.tolist()]
        places = Positions(nodes, positions.coordinates[firsts], positions.metric)
        _refuse_no_data(places)
        pairs = np.concatenate([pairs, firsts.take(rule(places))])
    return _built(nx.Graph(), points, positions, once_each(pairs, n)[0])


@publishes
def delaunay_graph(
    points: Any, *, pos: PosArgument = None, metric: MetricArgument = None, period: Any = None
) -> nx.Graph:
    """The Delaunay triangulation: points are joined where an empty circle passes through both.

    Where more than three points share such a circle, as a square's corners do, one triangulation
    of them is chosen. Points along a line give a path. On the sphere, the circles are smaller than
    great circles, so a region is triangulated within its outline, as on the plane.

    Parameters
    ----------
    points : mapping, sequence, array, pandas or GeoPandas object, or graph
        Keys, or the index, become the nodes; a sequence's points are numbered from 0. A graph gives
        its nodes with their attributes, and its edges are ignored. Any dimension, though the size
        of a triangulation grows about sixfold with each.
    pos : mapping, str or tuple of str, optional
        Where a graph's positions are, as for `spatial_strength_centrality`.
    metric : {"euclidean", "periodic", "great_circle"}, optional
        By default periodic given `period`; else as a graph, the ``crs`` of GeoPandas points, or
        columns named as longitude and latitude decide; else Euclidean.
    period : float or sequence of float, optional
        The side of the torus that bare points lie on, or one for each axis.

    Returns
    -------
    Graph
        Nodes have ``pos`` and edges ``length``. Of points that coincide, the first takes part, and
        each other one has a single edge, of length 0, to it.

    See Also
    --------
    gabriel_graph, relative_neighborhood_graph, euclidean_minimum_spanning_tree

    Examples
    --------
    >>> list(nx.delaunay_graph([(0, 0), (4, 0), (2, 1), (2, -1)]).edges)
    [(0, 2), (0, 3), (1, 2), (1, 3), (2, 3)]
    """
    if callable(metric):
        raise ValueError("a Delaunay triangulation needs circles, so metric cannot be a function")
    return _joined(points, _located(points, pos, metric, period), delaunay_pairs)


@publishes
def gabriel_graph(
    points: Any, *, pos: PosArgument = None, metric: MetricArgument = None, period: Any = None
) -> nx.Graph:
    r"""Joins two points where the closed disc that has them as a diameter holds no other.

    That is, :math:`u` and :math:`v` are joined unless some other :math:`w` has

    .. math::

        r_{uw}^2 + r_{wv}^2 \le r_{uv}^2.

    A point on the circle, to 1e-9, is in the disc. On the sphere the disc is a cap, and :math:`r`
    the chord. It takes about :math:`O(n \log n)` time in few dimensions.

    Parameters
    ----------
    points, pos, metric, period
        As for `delaunay_graph`. `metric` may also be a symmetric function of two tuples, which is
        called for every pair of points, at :math:`8 n^2` bytes.

    Returns
    -------
    Graph
        As from `delaunay_graph`.

    Examples
    --------
    >>> list(nx.gabriel_graph([(0, 0), (1, 0), (1, 1), (0, 1)]).edges)
    [(0, 1), (0, 3), (1, 2), (2, 3)]
    """
    positions = _located(points, pos, metric, period)
    return _joined(points, positions, partial(empty_region_pairs, lune=False))


@publishes
def relative_neighborhood_graph(
    points: Any, *, pos: PosArgument = None, metric: MetricArgument = None, period: Any = None
) -> nx.Graph:
    r"""Joins two points where no third is nearer to both than they are to each other.

    That is, :math:`u` and :math:`v` are joined unless some :math:`w` has

    .. math::

        \max(r_{uw}, r_{wv}) < r_{uv}.

    Distances that agree to 1e-9 are equal, so a triangular lattice keeps all its edges.

    Parameters
    ----------
    points, pos, metric, period
        As for `gabriel_graph`.

    Returns
    -------
    Graph
        As from `delaunay_graph`.

    Examples
    --------
    >>> list(nx.relative_neighborhood_graph([(0, 0), (4, 0), (2, 3)]).edges)
    [(0, 2), (1, 2)]
    """
    positions = _located(points, pos, metric, period)
    return _joined(points, positions, partial(empty_region_pairs, lune=True))


@publishes
def euclidean_minimum_spanning_tree(
    points: Any, *, pos: PosArgument = None, metric: MetricArgument = None, period: Any = None
) -> nx.Graph:
    """The tree of least total length that joins the points, under any metric.

    Of equally long edges, those of earlier nodes are preferred.

    Parameters
    ----------
    points, pos, metric, period
        As for `gabriel_graph`.

    Returns
    -------
    Graph
        As from `delaunay_graph`.

    Examples
    --------
    >>> T = nx.euclidean_minimum_spanning_tree({"a": (0, 0), "b": (3, 4), "c": (3, 0)})
    >>> list(T.edges(data="length"))
    [('a', 'c', 3.0), ('b', 'c', 4.0)]
    """
    return _joined(points, _located(points, pos, metric, period), spanning_tree_pairs)


@publishes
def nearest_neighbors_graph(
    points: Any,
    k: int = 1,
    *,
    pos: PosArgument = None,
    metric: MetricArgument = None,
    period: Any = None,
    directed: bool = False,
    mutual: bool = False,
) -> nx.Graph:
    """Joins each point to the `k` others nearest to it.

    Points that coincide are each other's nearest. Of several equally far, just enough are taken
    to make `k`, the same ones on every run.

    Parameters
    ----------
    points, pos, metric, period
        As for `delaunay_graph`. `metric` may also be a function of two tuples, which is called
        for every pair of points.
    k : int
        Less than the number of points.
    directed : bool
        Return a DiGraph, with an edge from each point to each of its nearest.
    mutual : bool
        Keep only the edges whose ends are each among the other's nearest.

    Returns
    -------
    Graph or DiGraph
        Nodes have ``pos`` and edges ``length``.

    Examples
    --------
    >>> points = [(0, 0), (1, 0), (3, 0)]
    >>> list(nx.nearest_neighbors_graph(points, 1, directed=True).edges)
    [(0, 1), (1, 0), (2, 1)]
    >>> list(nx.nearest_neighbors_graph(points, 1, mutual=True).edges)
    [(0, 1)]
    """
    positions = _located(points, pos, metric, period)
    n, k, G = len(positions.nodes), whole_number("k", k), nx.DiGraph() if directed else nx.Graph()
    if k >= n > 0:
        raise ValueError(f"k must be from 0 to one less than the number of points, {n}; not {k}")
    require_graph_memory(G, n, n * k * (1 if directed else 0.6), node_data=True, edge_data=True)
    heads = nearest_points(positions, k).ravel() if n and k else np.arange(0)
    pairs = np.column_stack([np.arange(n).repeat(k), heads])
    if mutual:
        pairs, counts = once_each(pairs, n)
        pairs = pairs[counts == 2]
        pairs = np.concatenate([pairs, pairs[:, ::-1]])
    return _built(G, points, positions, once_each(pairs, n, directed=directed)[0])
