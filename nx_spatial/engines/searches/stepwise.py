"""Searches that read each row when they come to it, and so see edits between their items."""

from collections.abc import Callable, Iterable
from typing import Any

import networkx as nx

from _nx_spatial.structure.dict_searches import Search
from _nx_spatial.structure.edge_searches import EdgeSearch, Side
from nx_spatial.core.graph.drafting import draft_of
from nx_spatial.core.graph.internals import predecessor_dict, successor_dict
from nx_spatial.core.types import Node


def missing_node(node: Node) -> Exception:
    """The error for a search that comes to a node which the graph lacks."""
    return nx.NetworkXError(f"The node {node} is not in the graph.")


def _missing_from_digraph(node: Node) -> Exception:
    return nx.NetworkXError(f"The node {node} is not in the digraph.")


def missing_node_error(G: nx.Graph) -> Callable[[Node], Exception]:
    """As `missing_node`, but it names the kind of graph."""
    return _missing_from_digraph if G.is_directed() else missing_node


def stepwise_search(G: nx.Graph, sort_neighbors: Any, reverse: Any = False) -> Search:
    """A search of G, along its arcs or against them."""
    adj = predecessor_dict(G) if reverse else successor_dict(G)
    return Search(adj, missing_node_error(G), sort_neighbors)


def edge_search(G: nx.Graph, orientation: str | None) -> EdgeSearch:
    """A search of all G's edges. An undirected graph takes any `orientation`."""
    sides = Side.OUTWARD
    if G.is_directed() and orientation not in (None, "original"):
        if orientation not in ("reverse", "ignore"):
            raise nx.NetworkXError('orientation must be "original", "reverse", "ignore" or None')
        sides = Side.INWARD if orientation == "reverse" else Side.OUTWARD | Side.INWARD
    how = sides, G.is_multigraph(), orientation is not None, missing_node
    return EdgeSearch(successor_dict(G), predecessor_dict(G), *how)


def search_tree(nodes: Iterable[Node], edges: Iterable[tuple[Node, Node]]) -> nx.DiGraph:
    """The graph of some nodes and the edges that a search yields."""
    with draft_of(tree := nx.DiGraph()) as draft:
        for node in nodes:
            draft.add_star(node, ())
        draft.add_pairs(edges)
    return tree
