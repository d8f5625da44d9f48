"""A graph's nodes and rows, read past the layers of Python that a view puts over them."""

from typing import Any

import networkx as nx

from _nx_spatial.bridge.convert import same_order
from _nx_spatial.bridge.view_adjacency import ViewAdjacency
from nx_spatial.core.graph.internals import (
    filters_of,
    graph_behind,
    is_view,
    merged_from,
    node_dict,
    predecessor_dict,
    shown_of,
    successor_dict,
)
from nx_spatial.core.types import Node


def nodes_of(G: nx.Graph) -> list[Node]:
    """``list(G)``."""
    nodes = node_dict(G)
    if type(nodes) is not dict and (subgraph := shown_of(nodes)):
        shown, behind = subgraph
        if 2 * len(shown) >= len(behind):  # Fewer come in the order of the set.
            return list(filter(shown.__contains__, behind))
    return list(G)


def has_two_orders(G: nx.Graph) -> bool:
    """Whether ``G.adj``, and so ``G.edges`` and ``G.degree``, may list nodes otherwise than G.

    That is so after a user has sorted the `node_dict`. The time is linear in the nodes listed.
    """
    while is_view(G):
        subgraph = shown_of(node_dict(G))
        if subgraph and 2 * len(subgraph[0]) < len(subgraph[1]):  # Both follow the set.
            return False
        G = graph_behind(G)
    nodes, adj = node_dict(G), successor_dict(G)
    if type(nodes) is dict and type(adj) is dict:
        return not same_order(nodes, adj)
    return list(nodes) != list(adj)


def sides_of(
    G: nx.Graph, *, with_edges: bool = True, shown: list[Node] | None = None
) -> tuple[Any, Any]:
    """G's successor and predecessor adjacencies, in which ``side[node]`` is a node's row.

    Without `with_edges`, the values in a row mean nothing. A caller that has listed all the nodes
    gives them as `shown`, so that a filter of the user's is not asked again.
    """
    forward, backward = successor_dict(G), predecessor_dict(G)
    if type(forward) is dict:
        return forward, backward
    how = G.is_multigraph(), with_edges, shown
    rows = _rows(forward, backward, *how)
    return rows, rows if backward is forward else _rows(backward, forward, *how)


def _rows(
    adj: Any, opposite: Any, multigraph: bool, with_edges: bool, shown: list[Node] | None = None
) -> Any:
    if type(adj) is dict:
        return adj
    if sides := merged_from(adj):
        forward, backward = (_rows(*pair, multigraph, with_edges) for pair in (sides, sides[::-1]))
        return ViewAdjacency.merged(forward, backward, multigraph, with_edges)
    if filters := filters_of(adj, opposite):
        behind, node_ok, edge_ok, listed = filters
        if shown is not None and callable(node_ok):
            node_ok = set(shown)
        rows = _rows(*behind, multigraph, with_edges or (multigraph and edge_ok is not None))
        return ViewAdjacency.filtered(rows, node_ok, edge_ok, listed, multigraph, with_edges)
    return adj
