"""How good a partition is."""

from collections.abc import Hashable, Iterable
from typing import Any

import networkx as nx

from _nx_spatial.community.partition import Partition
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.registry import implements
from nx_spatial.engines.communities.partitions import checked_partition, modularity_of
from nx_spatial.engines.communities.reading import (
    LIMITS,
    read_quotient_graph,
)


@implements(declines=LIMITS)
def modularity(
    G: nx.Graph, communities: Iterable[Any], weight: Hashable = "weight", resolution: float = 1
) -> float:
    node_index, graph = read_quotient_graph(G, weight, resolution)
    return modularity_of(graph, checked_partition(G, node_index, communities), resolution)


@implements()
def partition_quality(G: nx.Graph, partition: Iterable[Any]) -> tuple[float, float]:
    graph, groups = adjacency(G), list(partition)
    arcs = EdgeTable(graph, both_ways=True).to_csr() if G.is_multigraph() else graph.csr
    if not arcs.arcs:
        raise ZeroDivisionError("a graph without edges has no coverage")
    inside, edges = Partition(graph.topology.node_index, groups).edge_counts(arcs, graph.directed)
    if G.is_multigraph():
        return inside / edges, -1.0
    n, orders = len(G), 1 if graph.directed else 2
    pairs_across = (n * n - sum(len(group) ** 2 for group in groups)) // orders
    well_placed = inside + pairs_across - (edges - inside)
    return inside / edges, well_placed / (n * (n - 1) // orders)
