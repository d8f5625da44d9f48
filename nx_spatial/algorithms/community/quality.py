"""How good a partition is."""

from collections.abc import Hashable, Iterable
from typing import Any

import networkx as nx
from networkx.algorithms.community.quality import NotAPartition

from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.community.partition import Partition
from _nx_spatial.community.quotient_graph import QuotientGraph
from nx_spatial.algorithms.community.community_utils import is_partition
from nx_spatial.compat.versions import WEIGHTLESS_GRAPH_HAS_MODULARITY_ZERO
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.registry import implements
from nx_spatial.engines.communities.reading import LIMITS, parallel_arcs, quotient, read_network


@implements(declines=LIMITS)
def modularity(
    G: nx.Graph, communities: Iterable[Any], weight: Hashable = "weight", resolution: float = 1
) -> float:
    node_index, network = read_network(G, weight, resolution)
    return modularity_of(network, checked_partition(G, node_index, communities), resolution)


@implements()
def partition_quality(G: nx.Graph, partition: Iterable[Any]) -> tuple[float, float]:
    graph, groups = adjacency(G), list(partition)
    arcs = parallel_arcs(graph.topology, None)[0] if G.is_multigraph() else graph.csr
    if not arcs.arcs:
        raise ZeroDivisionError("a graph without edges has no coverage")
    inside, edges = Partition(graph.topology.node_index, groups).edge_counts(arcs, graph.directed)
    if G.is_multigraph():
        return inside / edges, -1.0
    n, orders = len(G), 1 if graph.directed else 2
    pairs_across = (n * n - sum(len(group) ** 2 for group in groups)) // orders
    well_placed = inside + pairs_across - (edges - inside)
    return inside / edges, well_placed / (n * (n - 1) // orders)


def checked_partition(G: nx.Graph, node_index: NodeIndex, communities: Iterable[Any]) -> Partition:
    """The user's communities, or networkx's error if they are no partition of G."""
    groups = list(communities)
    if not is_partition(G, groups):
        raise NotAPartition(G, groups)
    return Partition(node_index, groups)


def modularity_of(network: QuotientGraph, partition: Partition, resolution: float) -> float:
    """The modularity, to the last bit as networkx has it."""
    total = network.out_total()
    if total == 0 and WEIGHTLESS_GRAPH_HAS_MODULARITY_ZERO:
        return 0
    size = total if network.directed else total / 2
    return partition.modularity(network, resolution, size, quotient(1, total**2))
