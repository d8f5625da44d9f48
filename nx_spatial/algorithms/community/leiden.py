"""The Leiden method.

On networkx 3.7 a seed gives networkx's own partitions. networkx 3.6 only defines the interface, for
modularity; the result there is that of 3.7 with ``metric="modularity"``.
"""

from collections.abc import Hashable, Iterator
from itertools import chain
from typing import Any

import networkx as nx

from _nx_spatial.community.leiden import LeidenLevel
from _nx_spatial.community.partition import Partition, united
from nx_spatial.compat.versions import LEIDEN_METRIC, NETWORKX_RUNS_LEIDEN
from nx_spatial.core.registry import Limit, implements
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.engines.communities.partitions import Communities, last_level, modularity_of
from nx_spatial.engines.communities.reading import (
    LIMITS,
    decline_unusual_weights,
    divide,
    is_unusual_number,
    read_quotient_graph,
)

_LEAST_IMPROVEMENT = 1e-7
_LIMITS = (*LIMITS, Limit("an unusual theta", "theta", is_unusual_number))
_NOTE = "On networkx 3.6, which has no Leiden of its own, optimizes modularity."


@implements(declines=_LIMITS, note=_NOTE)
def leiden_communities(
    G: nx.Graph,
    weight: Hashable = "weight",
    resolution: float = 1.0,
    max_level: int | None = None,
    seed: Any = None,
    metric: str = LEIDEN_METRIC,
    theta: float = 0.01,
) -> Communities:
    return last_level(_levels(G, weight, resolution, seed, metric, theta), max_level)


@implements(declines=_LIMITS, note=_NOTE)
def leiden_partitions(
    G: nx.Graph,
    weight: Hashable = "weight",
    resolution: float = 1.0,
    seed: Any = None,
    metric: str = LEIDEN_METRIC,
    theta: float = 0.01,
) -> Iterator[Communities]:
    decline_unusual_weights(G, weight, resolution)
    return _levels(G, weight, resolution, seed, metric, theta)


def _levels(
    G: nx.Graph, weight: Hashable, resolution: float, seed: Any, metric: str, theta: float
) -> Iterator[Communities]:
    node_index, graph = read_quotient_graph(G, weight, resolution)
    if not graph.arcs:
        yield [{node} for node in node_index.nodes]
        return
    if metric not in ("cpm", "modularity"):
        raise nx.NetworkXError(f"metric must be 'cpm' or 'modularity', not {metric!r}")
    graph, potts = graph.contracted(), metric == "cpm"
    if potts:
        gamma = 2 * resolution if graph.directed else resolution
    else:
        gamma = divide(resolution, graph.out_total())

    def quality_of(partition: Partition) -> float:
        if potts:
            return partition.potts_quality(level.graph, resolution, level.sizes())
        return modularity_of(level.graph, partition, resolution)

    level, contents = LeidenLevel(graph, node_index, gamma, potts), None
    quality = quality_of(Partition(node_index))
    while True:
        refined = level.advance(stream_of(seed), theta)
        parts = list(chain.from_iterable(refined))
        if NETWORKX_RUNS_LEIDEN and len(parts) < level.graph.n and not hasattr(seed, "choices"):
            raise AttributeError("Leiden needs a numpy.random.Generator, not a RandomState")
        contents = united(parts, contents)
        yield [community.copy() for community in contents]

        partition = Partition(level.node_index, parts)
        earlier, quality = quality, quality_of(partition)
        if not quality - earlier > _LEAST_IMPROVEMENT:
            return
        level = level.aggregated(refined, partition.labels)
