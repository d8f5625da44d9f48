"""Communities beyond what distance explains: modularity against a gravity model."""

from collections.abc import Hashable, Iterable, Mapping
from math import inf
from numbers import Real
from typing import Any, TypeAlias

import networkx as nx
import numpy as np

from _nx_spatial.base.random_stream import RandomStream
from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.community.gravity import GravityNull
from _nx_spatial.community.louvain import LocalMoving
from _nx_spatial.community.partition import grouped
from _nx_spatial.community.quotient_graph import QuotientGraph
from _nx_spatial.geometry.pair_sums import BallForest, Bins
from nx_spatial.core.arguments import refuse_function
from nx_spatial.core.graph.arcs import from_sorted_arcs
from nx_spatial.core.graph.node_values import node_amounts
from nx_spatial.core.registry import publishes
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.core.runtime.seeds import Seed, python_generator_of
from nx_spatial.core.types import Floats, Indices, Node
from nx_spatial.engines.communities.distance_bins import (
    BinsArgument,
    bins_of,
    limits_of,
    mass_products,
    potentials,
)
from nx_spatial.engines.communities.partitions import checked_partition
from nx_spatial.engines.spatial_edges import SpatialEdges, amounts_in, unusable_edge
from nx_spatial.geometry import MetricArgument, PosArgument
from nx_spatial.geometry.units import locate_checked

MassArgument: TypeAlias = Mapping[Node, float] | str | None

#: Masses are rescaled this often. Most of the change comes first, and an exact fit may not exist.
_ROUNDS = 3


@publishes
def spatial_modularity(
    G: nx.Graph,
    communities: Iterable[Iterable[Node]],
    *,
    pos: PosArgument = None,
    metric: MetricArgument = None,
    weight: Hashable = "weight",
    mass: MassArgument = None,
    bins: BinsArgument = 20,
    resolution: float = 1,
) -> float:
    r"""The share of edge weight within communities, less the share that distance explains.

    Ordinary modularity expects any two nodes to be linked in proportion to their degrees, so in a
    spatial network it rewards mere nearness. This one expects what a gravity model does, with the
    effect of distance measured from the graph itself [1]_:

    .. math::

        Q = \frac{1}{2m} \sum_{i \ne j} \left(A_{ij} - \gamma N_i N_j f(d_{ij})\right)
        \delta(c_i, c_j), \qquad
        f(d) = \frac{\sum A_{ij}}{\sum N_i N_j},

    where the sums in :math:`f` run over the pairs :math:`i \ne j` whose distance is in the same
    bin as :math:`d`, and :math:`2m = \sum_{i \ne j} A_{ij}`. Parallel edges add up, loops are
    ignored, and directed edges count one way. The result is exact, and memory is linear.

    Parameters
    ----------
    G : graph
    communities : iterable of collections of nodes
        A partition of the nodes.
    pos, metric
        As for `spatial_strength_centrality`. A function must be symmetric, and is called for every
        pair of nodes.
    weight : str or None
        The edge attribute that holds the strength of a link, not its length. An edge without it
        weighs 1, but a name other than ``"weight"`` that no edge has is an error.
    mass : str or mapping, optional
        The importance :math:`N` of each node, such as its population, or the node attribute that
        holds it. By default masses are fitted, since a degree already reflects how central a
        position is: they start as the weighted degrees, and are three times multiplied by the
        square root of observed over expected degree. A directed graph's nodes then have one mass
        for sending and one for receiving.
    bins : int or sequence of float
        The upper limits of the distance bins; one more bin holds whatever is farther. A number
        asks for that many limits in geometric progression, from the first percentile of the edges'
        lengths to the greatest.
    resolution : float
        :math:`\gamma`. Above 1 it favours smaller communities.

    Returns
    -------
    float
        At most 1. At resolution 1 it is 0 for a single community, and on average for a partition
        that tells nothing about the edges beyond masses and distances. It is 0 without edges.

    Raises
    ------
    NetworkXError
        If `communities` is no partition, or a position, weight or mass cannot be used.

    See Also
    --------
    spatial_communities

    References
    ----------
    .. [1] P. Expert, T. S. Evans, V. D. Blondel and R. Lambiotte, "Uncovering space-independent
       communities in spatial networks", 2011. arXiv:1012.3409.

    Examples
    --------
    The halves of a lattice are good communities only until distance is allowed for.

    >>> G = nx.grid_2d_graph(10, 10)
    >>> halves = [{v for v in G if v[0] < 5}, {v for v in G if v[0] >= 5}]
    >>> round(nx.community.modularity(G, halves), 2)
    0.44
    >>> abs(nx.spatial_modularity(G, halves, pos={v: v for v in G})) < 0.005
    True
    """
    model = _Gravity(G, pos, metric, weight, mass, bins, resolution)
    return model.modularity(checked_partition(G, NodeIndex(model.edges.nodes), communities).labels)


@publishes
def spatial_communities(
    G: nx.Graph,
    *,
    pos: PosArgument = None,
    metric: MetricArgument = None,
    weight: Hashable = "weight",
    mass: MassArgument = None,
    bins: BinsArgument = 20,
    resolution: float = 1,
    seed: Seed = None,
) -> list[set[Node]]:
    """Groups of nodes that are more closely linked than their distances explain.

    Maximizes `spatial_modularity` [1]_ by the Louvain method, which starts again from its own
    result until no node gains by moving to a neighbor's community. That is a local optimum, so
    seeds may differ in what they find. Memory is linear in the size of the graph.

    Parameters
    ----------
    G : graph
    pos, metric, weight, mass, bins, resolution
        As for `spatial_modularity`.
    seed : int, random state or None
        Decides the order in which nodes are visited.

    Returns
    -------
    list of sets
        A partition of the nodes, the largest community first.

    Raises
    ------
    NetworkXError
        If a position, weight or mass cannot be used.

    References
    ----------
    .. [1] P. Expert, T. S. Evans, V. D. Blondel and R. Lambiotte, "Uncovering space-independent
       communities in spatial networks", 2011. arXiv:1012.3409.

    Examples
    --------
    Each of six towns has an even node and an odd one. Flows fall steeply with distance, and are
    twice as great between nodes of like parity.

    >>> G = nx.Graph()
    >>> G.add_nodes_from((v, {"pos": (v // 2, 0)}) for v in range(12))
    >>> for u, v in nx.complete_graph(12).edges:
    ...     if distance := v // 2 - u // 2:
    ...         G.add_edge(u, v, weight=(1 if (u - v) % 2 else 2) / distance**2)
    >>> sorted(map(sorted, nx.community.louvain_communities(G, seed=1)))
    [[0, 2, 4], [1, 3, 5], [6, 8, 10], [7, 9, 11]]
    >>> sorted(map(sorted, nx.spatial_communities(G, seed=1)))
    [[0, 2, 4, 6, 8, 10], [1, 3, 5, 7, 9, 11]]
    """
    model = _Gravity(G, pos, metric, weight, mass, bins, resolution)
    labels = model.optimum(stream_of(python_generator_of(seed)))
    return sorted(grouped(model.edges.nodes, labels).values(), key=len, reverse=True)


class _Gravity:
    """A graph, and the gravity model fitted to it."""

    edges: SpatialEdges
    n: int
    weights: Floats
    bins: Bins
    masses: tuple[Floats, Floats]
    rates: Floats

    def __init__(
        self,
        G: nx.Graph,
        pos: PosArgument,
        metric: MetricArgument,
        weight: Hashable,
        mass: MassArgument,
        bins: BinsArgument,
        resolution: float,
    ) -> None:
        if not (isinstance(resolution, Real) and 0 <= float(resolution) < inf):
            raise ValueError(f"resolution must be a number that is not negative: {resolution!r}")
        self.edges = edges = SpatialEdges(G, loops=False)
        self.weights = _shares(_weights(edges, weight))
        self.n = n = len(edges.nodes)
        out = np.bincount(edges.tails, self.weights, n).astype(np.float64)
        into = np.bincount(edges.heads, self.weights, n).astype(np.float64)
        if mass is not None:
            out = into = _shares(_masses(G, edges.nodes, mass, out + into > 0))
        elif not G.is_directed():
            out = into = (out + into) / 2

        positions = locate_checked(G, pos, metric, edges.nodes)
        lengths = positions.distances(edges.tails, edges.heads)
        self.bins = bins_of(positions, limits_of(bins, lengths[self.weights > 0]))
        edge_bins = self.bins.of_pairs(edges.tails, edges.heads)
        observed = np.bincount(edge_bins, self.weights, self.bins.count)

        self.masses = out, into
        rates = _ratios(observed, mass_products(self.bins, out, into))
        for _ in range(_ROUNDS if mass is None else 0):
            of_senders, of_receivers = potentials(self.bins, *self.masses, rates)
            # Half a step towards the masses that give these degrees, since partners take one too.
            self.masses = (
                np.sqrt(self.masses[0] * _ratios(out, of_receivers)),
                np.sqrt(self.masses[1] * _ratios(into, of_senders)),
            )
            rates = _ratios(observed, mass_products(self.bins, *self.masses))
        self.rates = float(resolution) * rates

    def modularity(self, labels: Indices) -> float:
        inside = self.weights[labels.take(self.edges.tails) == labels.take(self.edges.heads)].sum()
        return float(inside - (self.rates * mass_products(self.bins, *self.masses, labels)).sum())

    def optimum(self, stream: RandomStream) -> Indices:
        """The label of each node's community."""
        arcs = from_sorted_arcs(self.n, self.edges.tails, self.edges.heads, self.weights)
        kinds = np.zeros(arcs.arcs, np.uint8)  # They matter only to a match with networkx's sums.
        network = QuotientGraph(arcs, kinds, arcs.transposed(), kinds).contracted(
            keep_direction=False
        )
        alone = np.arange(self.n, dtype=np.int32)
        labels = alone.copy()
        while self._move(network, alone, labels, stream):
            level, groups = network, alone
            while True:
                survivors, ranks = np.unique(labels, return_inverse=True)
                labels = ranks.astype(np.int32)
                level, groups = level.contracted(labels, len(survivors)), labels.take(groups)
                labels = alone[: level.n].copy()
                if not self._move(level, groups, labels, stream):
                    break
            labels = groups
        return labels

    def _move(
        self, network: QuotientGraph, groups: Indices, labels: Indices, stream: RandomStream
    ) -> bool:
        """One level, in which node v is part of ``groups[v]``. Says whether `labels` changed."""
        nodes = BallForest(self.bins, *self.masses, groups, network.n)
        communities = BallForest(self.bins, *self.masses, labels.take(groups), network.n)
        null = GravityNull(network, nodes, communities, labels, self.rates)
        return LocalMoving(network, null, labels, stream).count > 0


def _ratios(dividends: Floats, divisors: Floats) -> Floats:
    return np.divide(dividends, divisors, np.zeros(len(divisors)), where=divisors > 0)


def _shares(amounts: Floats) -> Floats:
    """Scaled to a sum of 1, so that their products neither overflow nor vanish."""
    return amounts / (amounts.sum() or 1)


def _weights(edges: SpatialEdges, weight: Hashable) -> Floats:
    refuse_function("weight", weight)
    named = weight not in (None, "weight")
    if named and edges.data and not any(weight in record for record in edges.data):
        raise nx.NetworkXError(
            f"no edge has the attribute {weight!r} that weight names; "
            "pass weight=None if all edges weigh the same"
        )
    weights, bad = amounts_in(edges.attribute(weight, 1.0))
    if bad >= 0:
        raise unusable_edge(edges.nodes[edges.tails[bad]], edges.nodes[edges.heads[bad]], weight)
    return weights


def _masses(G: nx.Graph, nodes: list[Node], mass: Any, linked: Any) -> Floats:
    masses = node_amounts(G, "mass", mass)
    if (weightless := linked & (masses == 0)).any():
        raise nx.NetworkXError(
            f"node {nodes[weightless.argmax()]!r} has the mass 0, or none; the model can explain a "
            "node's edges only by a mass above 0"
        )
    return masses
