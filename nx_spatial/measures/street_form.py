"""The form of a street network: how winding, how gridded and how meshed it is."""

from collections.abc import Hashable

import networkx as nx
import numpy as np

from nx_spatial.core.arguments import real_number, whole_number
from nx_spatial.core.registry import publishes
from nx_spatial.core.types import Floats
from nx_spatial.engines.spatial_edges import SpatialEdges
from nx_spatial.geometry import MetricArgument, PosArgument
from nx_spatial.geometry.bearings import bearings
from nx_spatial.geometry.units import LengthUnit, comparable, default_length, locate_checked


def _street_shares(G: nx.Graph, edges: SpatialEdges, length: Hashable = None) -> Floats:
    """How much of a street each edge is: two opposite edges of one length are half each."""
    shares = np.ones(len(edges.tails))
    if not G.is_directed() or not len(shares):
        return shares
    length = default_length(edges.data) if length is None else length
    lengths = shares if length is None else edges.values(length)
    low, high = np.minimum(edges.tails, edges.heads), np.maximum(edges.tails, edges.heads)
    order = np.lexsort((lengths, high, low))
    low, high, lengths = low[order], high[order], lengths[order]
    differs = (np.diff(low) != 0) | (np.diff(high) != 0) | (np.diff(lengths) > 1e-6 * lengths[1:])
    group = np.concatenate([[0], differs.cumsum()])
    # A loop has no way to tell its directions apart, so it counts half for each.
    forward = (np.sign(edges.heads - edges.tails)[order] + 1) / 2
    sizes, forwards = np.bincount(group), np.bincount(group, forward)
    shares[order] = (np.ceil(np.maximum(forwards, sizes - forwards)) / sizes)[group]
    return shares


@publishes
def circuity(
    G: nx.Graph,
    *,
    pos: PosArgument = None,
    metric: MetricArgument = None,
    length: Hashable = None,
    length_unit: LengthUnit = None,
) -> float:
    r"""The total length of the streets over the total distance between their ends.

    .. math::

        C = \sum_{uv} \ell_{uv} \Big/ \sum_{uv} r_{uv}

    Straight streets give 1. Parallel edges and loops count. In a directed graph, two opposite
    edges of one length are one street, so this is OSMnx's ``circuity_avg`` of the undirected graph.

    Parameters
    ----------
    G : graph
    pos, metric
        As for `spatial_strength_centrality`.
    length : str, optional
        The edge attribute that holds the length along the street. By default ``mm_len`` (momepy)
        or ``length`` (OSMnx); of the two, ``length`` only if the positions are in degrees.
    length_unit : str or float, optional
        The unit of those lengths: a name that PROJ knows, such as ``"km"``, ``"ft"`` or ``"mi"``,
        or its size in the unit of the distances. By default metres on the ground or the unit of
        the coordinates, whichever fits the edges.

    Returns
    -------
    float

    Raises
    ------
    NetworkXError
        If a position or a length is missing or unusable, or if lengths and distances are not in
        one unit.
    NetworkXPointlessConcept
        If no edge joins two different places.

    Examples
    --------
    >>> G = nx.Graph([("a", "b", {"length": 6})])
    >>> nx.circuity(G, pos={"a": (0, 0), "b": (3, 4)})
    1.2
    """
    edges = SpatialEdges(G, loops=True)
    positions = locate_checked(G, pos, metric, edges.nodes)
    ends = edges.tails, edges.heads
    if not (straight := positions.distances(*ends)).any():
        raise nx.NetworkXPointlessConcept("circuity needs an edge between two different places")
    length = (default_length(edges.data, positions) or "length") if length is None else length
    lengths, shares = edges.values(length), _street_shares(G, edges, length)
    measured, factor = comparable(positions, length, (*ends, lengths), length_unit)
    straight = factor * (straight if measured is positions else measured.distances(*ends))
    return float((lengths * shares).sum() / (straight * shares).sum())


@publishes
def orientation_entropy(
    G: nx.Graph,
    *,
    pos: PosArgument = None,
    metric: MetricArgument = None,
    bins: int = 36,
    weight: Hashable = None,
    min_length: float = 0,
) -> float:
    r"""The entropy of the streets' compass bearings, in nats [1]_.

    .. math::

        H = -\sum_b p_b \ln p_b,

    where :math:`p_b` is the share of bearings in bin :math:`b`. A street has two, one each way,
    along the straight line between its ends. A perfect grid has :math:`\ln 4`, and the most is
    :math:`\ln` `bins`. In a directed graph, two opposite edges of one length are one street, so
    this is OSMnx's ``orientation_entropy`` of the undirected graph. Loops, and other edges whose
    ends coincide, have no bearing.

    Parameters
    ----------
    G : graph
        With positions in two dimensions, projected or not.
    pos, metric
        As for `spatial_strength_centrality`, but `metric` cannot be a function.
    bins : int
        The number of equal sectors. The first is centered on north, or the y axis.
    weight : str, optional
        An edge attribute to weight the bearings by, such as ``"length"``.
    min_length : float
        Shorter edges are left out, going by the lengths that `circuity` takes where edges have
        them, and else by the distance between their ends.

    Returns
    -------
    float

    Raises
    ------
    NetworkXPointlessConcept
        If no edge has a bearing that counts.

    References
    ----------
    .. [1] G. Boeing, "Urban spatial order: street network orientation, configuration, and
       entropy", Applied Network Science 4, 67 (2019).

    Examples
    --------
    >>> G = nx.grid_2d_graph(4, 4)
    >>> round(nx.orientation_entropy(G, pos={node: node for node in G}), 3)
    1.386
    """
    bins, min_length = whole_number("bins", bins, 1), real_number("min_length", min_length)
    edges = SpatialEdges(G, loops=False)
    positions = locate_checked(G, pos, metric, edges.nodes)
    degrees = bearings(positions, edges.tails, edges.heads)
    straight = positions.distances(edges.tails, edges.heads)
    weights = _street_shares(G, edges) * (straight > 0)
    if weight is not None:
        weights *= edges.lengths(G, weight)
    if min_length:
        name = default_length(edges.data, positions)
        weights *= (straight if name is None else edges.lengths(G, name)) >= min_length
    if not weights.any():
        raise nx.NetworkXPointlessConcept(
            "orientation entropy needs an edge between two different places, "
            "of positive weight and not shorter than min_length"
        )
    # Bearings on a boundary, as diagonals are, all go to the next sector whatever their rounding.
    sectors = np.floor(np.add.outer([0, 180], degrees + 1e-9) * bins / 360 + 0.5) % bins
    _, sector = np.unique(sectors.ravel(), return_inverse=True)
    totals = np.bincount(sector, np.tile(weights, 2))
    shares = totals[totals > 0] / totals.sum()
    return float((shares * np.log(1 / shares)).sum())


@publishes
def meshedness(G: nx.Graph) -> float:
    r"""The number of independent cycles, over the most that a planar graph can have.

    .. math::

        \alpha = \frac{m - n + 1}{2n - 5}

    A tree has 0 and a triangulation 1. A disconnected graph can have less, and one that is not
    planar more. Parallel edges and loops count, as in momepy's ``meshedness`` with
    ``radius=None``. In a directed graph, two opposite edges of one length are one street.

    Parameters
    ----------
    G : graph

    Returns
    -------
    float

    Raises
    ------
    NetworkXPointlessConcept
        If G has fewer than three nodes.

    Examples
    --------
    >>> nx.meshedness(nx.path_graph(5)), nx.meshedness(nx.octahedral_graph())
    (0.0, 1.0)
    """
    edges = SpatialEdges(G, loops=True)
    if (n := len(edges.nodes)) < 3:
        raise nx.NetworkXPointlessConcept("meshedness needs at least three nodes")
    return (round(_street_shares(G, edges).sum()) - n + 1) / (2 * n - 5)
