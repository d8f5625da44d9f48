"""Matchings and spanning forests of a graph that is given as a list of edges.

networkx solves many problems on an auxiliary graph, which it makes by adding edges to an empty one.
That settles the order of its nodes and rows, and so every tie. These functions take the edges as
arrays, and answer as networkx would on that graph.
"""

from collections.abc import Hashable, Sequence
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from _nx_spatial.bridge.batch_weights import Weights
from _nx_spatial.bridge.edges import in_order_of_appearance
from _nx_spatial.graph.csr import Csr
from _nx_spatial.matching.blossom import best_matching
from _nx_spatial.structure.mst import kruskal
from nx_spatial.core.graph.adjacency import Adjacency, adjacency
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import Declined, Limit
from nx_spatial.core.types import Floats, Indices, Node

Matching = set[tuple[Node, Node]]

HUGE_WEIGHTS = Limit("infinite weights, or integers whose sums a double cannot hold")
_NEGATIVE = Limit("negative weights")
UNUSUAL_LENGTHS = (*PATH_LENGTH.declines(), _NEGATIVE, HUGE_WEIGHTS)


def weighted_adjacency(G: nx.Graph, weight: Hashable) -> tuple[Adjacency, Weights]:
    """G as arrays, and the weight of each arc. None is an attribute's name like any other."""
    topology = adjacency(G).topology
    weights = Weights(PATH_LENGTH.reader(weight, topology.multigraph), topology.rows, topology.csr)
    return Adjacency(topology, G.is_directed(), weights), weights


def lengths_adjacency(G: nx.Graph, weight: Hashable) -> Adjacency:
    """The `weighted_adjacency` for Dijkstra's algorithm, unless `UNUSUAL_LENGTHS` apply."""
    graph, weights = weighted_adjacency(G, weight)
    if weights.smallest < 0:
        raise Declined(_NEGATIVE.reason)
    require_within(weights.largest, exact_range(weights))
    return graph


def exact_range(weights: Weights) -> float:
    """Up to what size sums of a few of these weights are the same in doubles as in Python."""
    only_floats = weights.kind & 1 and not (weights.mixed and (weights.kinds & 1 == 0).any())
    return 1e290 if only_floats else 2.0**50


def require_within(size: float, limit: float) -> None:
    """Raise `Declined` unless a size is below an `exact_range`."""
    if not size < limit:
        raise Declined(HUGE_WEIGHTS.reason)


def heaviest_matching(
    graph: Csr, reverse_arcs: Indices, nodes: list[Node], max_cardinality: bool, limit: float
) -> Matching:
    """networkx's `max_weight_matching` of a weighted graph. `limit` is the `exact_range`."""
    assert graph.weight is not None
    size = float(np.abs(graph.weight).max(initial=0))
    require_within(size, limit)
    pairs, drift = best_matching(graph, reverse_arcs, nodes, max_cardinality)
    require_within(size + drift, limit)
    return pairs


def _renumbered(n: int, tails: Indices, heads: Indices) -> tuple[list[int], Indices]:
    """The nodes in the order in which the edges name them, and each one's position there."""
    order = in_order_of_appearance(tails, heads, n)
    position = np.empty(n, np.int32)
    position.put(order, np.arange(len(order)))
    return order, position


def heaviest_matching_of_edges(
    nodes: Sequence[Node],
    tails: Indices,
    heads: Indices,
    weights: Floats,
    max_cardinality: bool,
    limit: float,
) -> Matching:
    """The `heaviest_matching` of the graph that these distinct edges make."""
    order, position = _renumbered(len(nodes), tails, heads)
    ends = np.empty(2 * len(tails), np.int32)  # Edge i has the ends 2i and 2i + 1.
    ends[::2], ends[1::2] = position.take(tails), position.take(heads)
    # With 16 bits or fewer, NumPy's stable sort is a radix sort.
    end_of_arc = ends.astype(np.min_scalar_type(len(order))).argsort(kind="stable")
    arc_of_end = np.empty_like(ends)
    arc_of_end.put(end_of_arc, np.arange(len(ends)))
    start = ends.take(end_of_arc).searchsorted(np.arange(len(order) + 1, dtype=np.int32))
    far_end = end_of_arc ^ 1
    graph = Csr(start.astype(np.int32), ends.take(far_end), weights.take(end_of_arc >> 1))
    listed = [nodes[v] for v in order]
    return heaviest_matching(graph, arc_of_end.take(far_end), listed, max_cardinality, limit)


def lightest_matching_of_edges(
    nodes: Sequence[Node], tails: Indices, heads: Indices, weights: Floats, limit: float
) -> Matching:
    """networkx's `min_weight_matching` of a graph that lists these edges."""
    if not len(weights):
        return set()
    heaviest = float(weights.max())
    require_within(max(heaviest, -float(weights.min())), limit)
    return heaviest_matching_of_edges(nodes, tails, heads, 1 + heaviest - weights, True, limit)


def spanning_forest_of_edges(
    n: int, tails: Indices, heads: Indices, weights: Floats
) -> tuple[NDArray[Any], NDArray[Any]]:
    """The edges that Kruskal's algorithm picks in turn, and whether it names each head first.

    An edge that is given several times counts where it is first given, with its least weight.
    """
    _, position = _renumbered(n, tails, heads)
    at_tail, at_head = position.take(tails), position.take(heads)
    earlier, later = np.minimum(at_tail, at_head), np.maximum(at_tail, at_head)
    pairs = earlier.astype(np.int64) * n + later
    _, first, edge_of = np.unique(pairs, return_index=True, return_inverse=True)
    least = weights.take(first)
    np.minimum.at(least, edge_of, weights)
    by_cost = first.take(np.lexsort((first, earlier.take(first), least)))
    chosen = kruskal(n, tails, heads, by_cost)
    return chosen, at_head.take(chosen) < at_tail.take(chosen)
