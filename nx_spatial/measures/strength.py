"""Spatial strength: how closely a network keeps to the space that it lies in."""

from collections.abc import Hashable
from typing import Literal, TypeAlias

import networkx as nx
import numpy as np

from _nx_spatial.graph.csr import Csr
from _nx_spatial.graph.simple_graph import without_loops
from nx_spatial.core.arguments import warn
from nx_spatial.core.graph.adjacency import Adjacency
from nx_spatial.core.registry import publishes
from nx_spatial.core.types import Floats, Node
from nx_spatial.engines.spatial_edges import (
    SpatialEdges,
    by_edge,
    read_graph,
    underlying,
    unusable_edge,
)
from nx_spatial.geometry import MetricArgument, PosArgument
from nx_spatial.geometry.units import LengthUnit, comparable, locate_checked, refuse_degrees

Normalization: TypeAlias = Literal["mean", "max", "diameter"]

_MOST_NAMED = 10


def _with_lengths(
    G: nx.Graph, pos: PosArgument, metric: MetricArgument, length: Hashable
) -> tuple[Adjacency, Csr, Floats]:
    """The graph, its underlying simple graph, and the length of each arc of that."""
    graph = read_graph(G, length)
    simple = underlying(graph)
    if simple.weight is None:
        return graph, simple, locate_checked(G, pos, metric, graph.nodes).arc_lengths(simple)
    if not (usable := (simple.weight >= 0) & (simple.weight < np.inf)).all():
        arc = usable.argmin()
        u, v = graph.nodes[simple.sources()[arc]], graph.nodes[simple.target[arc]]
        raise unusable_edge(u, v, length)
    refuse_degrees(G, graph.nodes, length, (simple.sources(), simple.target, simple.weight))
    return graph, simple, simple.weight


def _strengths(
    G: nx.Graph,
    pos: PosArgument,
    metric: MetricArgument,
    length: Hashable,
    length_unit: LengthUnit,
    normalization: str,
) -> tuple[Adjacency, Floats, Floats]:
    """The graph, each node's strength, and the strengths of the nodes that have neighbors."""
    if normalization not in ("mean", "max", "diameter"):
        raise ValueError(
            f"normalization must be 'mean', 'max' or 'diameter', not {normalization!r}"
        )
    graph, simple, lengths = _with_lengths(G, pos, metric, length)
    strengths = np.zeros(simple.n)
    if not simple.arcs:
        return graph, strengths, strengths[:0]
    if normalization == "diameter":
        positions, factor = locate_checked(G, pos, metric, graph.nodes), 1.0
        if length is not None:
            edges = simple.sources(), simple.target, lengths
            positions, factor = comparable(positions, length, edges, length_unit)
        scale = factor * positions.diameter()
    else:
        scale = lengths.mean() if normalization == "mean" else lengths.max()

    degrees = np.diff(simple.start).astype(np.float64)
    linked = degrees > 0
    starts = simple.start[:-1][linked]
    own_length = np.add.reduceat(lengths, starts) / degrees[linked]
    neighbor_degree = np.add.reduceat(degrees.take(simple.target), starts) / degrees[linked]
    values = np.full(len(starts), np.inf)
    np.divide(scale * degrees.mean(), own_length * neighbor_degree, values, where=own_length > 0)
    strengths[linked] = values
    return graph, strengths, values


@publishes
def spatial_strength_centrality(
    G: nx.Graph,
    *,
    pos: PosArgument = None,
    metric: MetricArgument = None,
    length: Hashable = None,
    length_unit: LengthUnit = None,
    normalization: Normalization = "mean",
) -> dict[Node, float]:
    r"""The spatial strength of each node.

    It is high where a node's edges are short and its neighbors have few others, that is, where
    nearness explains its links and popularity does not [1]_:

    .. math::

        S_i = \frac{1}{L_i K_i}, \quad
        L_i = \frac{\text{mean length of the edges at } i}{\text{mean length of all edges}}, \quad
        K_i = \frac{\text{mean degree of the neighbors of } i}{\text{mean degree of all nodes}}.

    Directions are merged, parallel edges count once, and loops are ignored. It takes linear time.

    Parameters
    ----------
    G : graph
    pos : mapping, str or tuple of str, optional
        The positions, the node attribute that holds them, or one attribute for each axis. By
        default ``pos``, else the attributes that are named as coordinates.
    metric : {"euclidean", "periodic", "great_circle"} or callable, optional
        By default great-circle, in metres, if ``G.graph["crs"]`` is geographic or the attributes
        are named as longitude and latitude; else periodic if ``G.graph["period"]`` is set; else
        Euclidean.
    length : str, optional
        An edge attribute to use in place of the distance between an edge's ends. Of parallel
        edges the shortest counts.
    length_unit : str or float, optional
        The unit of `length`, as for `circuity`. Only the diameter is set against it.
    normalization : {"mean", "max", "diameter"}
        What :math:`L_i` is relative to: the mean edge length, the greatest edge length, or the
        greatest distance between two nodes.

    Returns
    -------
    dict
        By node, in node order. An isolated node has 0, and one whose edges all have length 0 has
        ``inf``.

    Raises
    ------
    NetworkXError
        If a position or a length is missing or unusable. The message names the node or edge.

    See Also
    --------
    mean_spatial_strength, edge_spatial_strength

    References
    ----------
    .. [1] A. Liu and M. A. Porter, "Spatial strength centrality and the effect of spatial
       embeddings on network architecture", Phys. Rev. E 101, 062305 (2020).

    Examples
    --------
    >>> G = nx.path_graph(3)
    >>> strength = nx.spatial_strength_centrality(G, pos={0: (0, 0), 1: (1, 0), 2: (1, 3)})
    >>> {node: round(value, 3) for node, value in strength.items()}
    {0: 1.333, 1: 1.333, 2: 0.444}
    """
    graph, strengths, _ = _strengths(G, pos, metric, length, length_unit, normalization)
    return graph.by_node(strengths)


@publishes
def mean_spatial_strength(
    G: nx.Graph,
    *,
    pos: PosArgument = None,
    metric: MetricArgument = None,
    length: Hashable = None,
    length_unit: LengthUnit = None,
    normalization: Normalization = "mean",
    isolates: bool = True,
) -> float:
    r"""The mean of the nodes' spatial strengths, :math:`\frac{1}{n} \sum_i S_i` [1]_.

    A square lattice has about 1.

    Parameters
    ----------
    G : graph
    pos, metric, length, length_unit, normalization
        As for `spatial_strength_centrality`.
    isolates : bool
        Whether isolated nodes, whose strength is 0, count in this mean. They count in the mean
        degree either way.

    Returns
    -------
    float

    Raises
    ------
    NetworkXPointlessConcept
        If there is no node to take the mean over.

    Warns
    -----
    RuntimeWarning
        If the mean is infinite, naming the nodes whose edges all have length 0.

    References
    ----------
    .. [1] A. Liu and M. A. Porter, "Spatial strength centrality and the effect of spatial
       embeddings on network architecture", Phys. Rev. E 101, 062305 (2020).

    Examples
    --------
    >>> G = nx.grid_2d_graph(5, 5)
    >>> round(nx.mean_spatial_strength(G, pos={node: node for node in G}), 5)
    0.98042
    """
    graph, strengths, of_linked = _strengths(G, pos, metric, length, length_unit, normalization)
    counted = strengths if isolates else of_linked
    if not len(counted):
        lacking = "edges" if len(strengths) else "nodes"
        raise nx.NetworkXPointlessConcept(f"a graph without {lacking} has no mean spatial strength")
    if len(infinite := np.flatnonzero(np.isinf(strengths))):
        named = ", ".join(repr(graph.nodes[v]) for v in infinite[:_MOST_NAMED])
        more = f" and {len(infinite) - _MOST_NAMED:,} more" if len(infinite) > _MOST_NAMED else ""
        warn(
            f"the mean spatial strength is infinite: all edges have length 0 at the nodes "
            f"{named}{more}; remove them, or merge each with its neighbors"
        )
    return float(counted.mean())


@publishes
def edge_spatial_strength(
    G: nx.Graph, *, pos: PosArgument = None, metric: MetricArgument = None, length: Hashable = None
) -> dict[tuple[Node, Node], float]:
    r"""The degrees of each edge's ends over its length, :math:`(k_u + k_v) / r_{uv}` [1]_.

    Directions are merged, parallel edges count once, and loops are ignored.

    Parameters
    ----------
    G : graph
    pos, metric, length
        As for `spatial_strength_centrality`.

    Returns
    -------
    dict
        One ``(u, v)`` for each pair of neighbors, in a direction that G has. An edge of length 0
        has ``inf``.

    References
    ----------
    .. [1] A. Liu and M. A. Porter, "Spatial strength centrality and the effect of spatial
       embeddings on network architecture", Phys. Rev. E 101, 062305 (2020).

    Examples
    --------
    >>> nx.edge_spatial_strength(nx.path_graph(3), pos={0: (0, 0), 1: (1, 0), 2: (1, 3)})
    {(0, 1): 3.0, (1, 2): 1.0}
    """
    graph, simple, lengths = _with_lengths(G, pos, metric, length)
    degrees = np.diff(simple.start)
    with np.errstate(divide="ignore"):
        return by_edge(
            graph, simple, (degrees.repeat(degrees) + degrees.take(simple.target)) / lengths
        )


@publishes
def mean_edge_length(
    G: nx.Graph, *, pos: PosArgument = None, metric: MetricArgument = None, length: Hashable = None
) -> float:
    r"""The mean distance between the ends of an edge, :math:`\frac{1}{m} \sum_{uv} r_{uv}`.

    Every edge but a loop counts: each of several parallel ones, and each of two opposite ones.

    Parameters
    ----------
    G : graph
    pos, metric
        As for `spatial_strength_centrality`.
    length : str, optional
        An edge attribute to use in place of the distance between an edge's ends.

    Returns
    -------
    float

    Raises
    ------
    NetworkXPointlessConcept
        If G has no edge other than loops.

    Examples
    --------
    >>> nx.mean_edge_length(nx.path_graph(3), pos={0: (0, 0), 1: (1, 0), 2: (1, 3)})
    2.0
    """
    if length is None and isinstance(G, nx.Graph) and not G.is_multigraph():
        graph = read_graph(G)
        arcs = graph.topology.derived(without_loops)
        lengths = locate_checked(G, pos, metric, graph.nodes).arc_lengths(arcs)
    else:
        edges = SpatialEdges(G, loops=False)
        if length is None:
            lengths = locate_checked(G, pos, metric, edges.nodes).distances(
                edges.tails, edges.heads
            )
        else:
            lengths = edges.lengths(G, length)
    if not len(lengths):
        raise nx.NetworkXPointlessConcept("a graph without edges has no mean edge length")
    return float(lengths.mean())
