"""VoteRank."""

import networkx as nx
import numpy as np

from _nx_spatial.centrality.voterank import elect
from nx_spatial.core.graph.adjacency import TWO_ORDERS, adjacency
from nx_spatial.core.graph.arcs import from_sorted_arcs
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node


@implements(declines=(TWO_ORDERS,))
def voterank(G: nx.Graph, number_of_nodes: int | None = None) -> list[Node]:
    graph = adjacency(G)
    if not (n := len(graph.nodes)):
        return []
    seats = n if number_of_nodes is None else len(range(min(number_of_nodes, n)))
    edges = EdgeTable(graph)
    if graph.directed:
        voters = edges.to_csr()
    else:  # Each node hears its voters in the order of the edges.
        ends = np.column_stack([edges.tails, edges.heads]).ravel()
        order = ends.argsort(kind="stable")
        voters = from_sorted_arcs(n, ends[order], ends[order ^ 1], None)
    return [graph.nodes[v] for v in elect(voters, seats)]
