"""Partitions: checking one, its modularity, and choosing among the levels of a hierarchy."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeAlias

import networkx as nx
from networkx.algorithms.community.quality import NotAPartition

from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.community.partition import Partition
from _nx_spatial.community.quotient_graph import QuotientGraph
from nx_spatial.compat.versions import WEIGHTLESS_GRAPH_HAS_MODULARITY_ZERO
from nx_spatial.core.graph.internals import node_dict
from nx_spatial.core.types import Node
from nx_spatial.engines.communities.reading import divide

Communities: TypeAlias = list[set[Node]]


def holds_each_node_once(G: nx.Graph, groups: list[Any]) -> bool:
    """Whether the groups are a partition of G's nodes."""
    listed = list(chain.from_iterable(groups))
    try:
        present = set(filter(node_dict(G).__contains__, listed))
    except TypeError:  # What cannot be hashed is no node.
        present = set(filter(G.__contains__, listed))
    return len(G) == len(present) == sum(map(len, groups))


def checked_partition(G: nx.Graph, node_index: NodeIndex, communities: Iterable[Any]) -> Partition:
    """The user's communities, or networkx's error if they are no partition of G."""
    groups = list(communities)
    if not holds_each_node_once(G, groups):
        raise NotAPartition(G, groups)
    return Partition(node_index, groups)


def modularity_of(graph: QuotientGraph, partition: Partition, resolution: float) -> float:
    """The modularity, to the last bit as networkx has it."""
    total = graph.out_total()
    if total == 0 and WEIGHTLESS_GRAPH_HAS_MODULARITY_ZERO:
        return 0
    size = total if graph.directed else total / 2
    return partition.modularity(graph, resolution, size, divide(1, total**2))


def last_level(levels: Iterator[Communities], max_level: int | None) -> Communities:
    """The last of the levels, or of the first `max_level`."""
    if max_level is not None and max_level <= 0:
        raise ValueError(f"max_level argument must be a positive integer or None, not {max_level}")
    return deque(islice(levels, max_level), maxlen=1)[0]
