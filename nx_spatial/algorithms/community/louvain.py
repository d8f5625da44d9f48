"""The Louvain method. A seed gives the partitions that it gives in the installed networkx."""

from collections.abc import Hashable, Iterator
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.community.louvain import DegreeNull, LocalMoving
from _nx_spatial.community.partition import Partition, united
from nx_spatial.compat.versions import LOUVAIN_NORMALIZES_GAINS
from nx_spatial.core.graph.adjacency import TWO_ORDERS
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.engines.communities.partitions import Communities, last_level, modularity_of
from nx_spatial.engines.communities.reading import (
    LIMITS,
    decline_unusual_weights,
    read_quotient_graph,
)

_NOTE = "Ends a level in which rounding moves nodes in a circle, where networkx would never return."


@implements(declines=(*LIMITS, TWO_ORDERS), note=_NOTE)
def louvain_communities(
    G: nx.Graph,
    weight: Hashable = "weight",
    resolution: float = 1,
    threshold: float = 1e-07,
    max_level: int | None = None,
    seed: Any = None,
) -> Communities:
    return _copied(last_level(_levels(G, weight, resolution, threshold, seed), max_level))


@implements(declines=(*LIMITS, TWO_ORDERS), note=_NOTE)
def louvain_partitions(
    G: nx.Graph,
    weight: Hashable = "weight",
    resolution: float = 1,
    threshold: float = 1e-07,
    seed: Any = None,
) -> Iterator[Communities]:
    decline_unusual_weights(G, weight, resolution)
    return (_copied(level) for level in _levels(G, weight, resolution, threshold, seed))


def _copied(communities: Communities) -> Communities:
    """networkx gives copies, which may be in another order than the sets that were worked on."""
    return list(map(set.copy, communities))


def _levels(
    G: nx.Graph, weight: Hashable, resolution: float, threshold: float, seed: Any
) -> Iterator[Communities]:
    """The next level, if there is one, changes the sets of the last."""
    node_index, graph = read_quotient_graph(G, weight, resolution)
    if not graph.arcs:
        yield [{node} for node in node_index.nodes]
        return
    quality = modularity_of(graph, Partition(node_index), resolution)
    size = graph.size()
    graph = graph.contracted()
    if LOUVAIN_NORMALIZES_GAINS:
        size = graph.size()

    communities = contents = None
    while True:
        null = DegreeNull(graph, resolution, size, LOUVAIN_NORMALIZES_GAINS)
        moves = LocalMoving(graph, null, np.arange(graph.n, dtype=np.int32), stream_of(seed))
        if communities is not None and not moves.count:
            return
        groups, communities = moves.replay(node_index.nodes, communities, contents)
        yield communities

        partition = Partition(node_index, groups)
        earlier, quality = quality, modularity_of(graph, partition, resolution)
        if quality - earlier <= threshold:
            return
        contents = united(groups, contents)
        graph = graph.contracted(partition.labels, partition.count)
        node_index = NodeIndex(list(range(partition.count)))
