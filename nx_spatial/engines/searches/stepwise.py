"""Searches that read each row when they come to it, and so see edits between their items."""

from typing import Any

import networkx as nx

from _nx_spatial.structure.dict_searches import Search
from nx_spatial.core.graph.internals import predecessor_dict, successor_dict
from nx_spatial.core.types import Node


def missing_node(node: Node) -> Exception:
    """The error for a search that comes to a node which the graph lacks."""
    return nx.NetworkXError(f"The node {node} is not in the graph.")


def _missing_from_digraph(node: Node) -> Exception:
    return nx.NetworkXError(f"The node {node} is not in the digraph.")


def stepwise_search(G: nx.Graph, sort_neighbors: Any, reverse: Any = False) -> Search:
    """A search of G, along its arcs or against them."""
    adj = predecessor_dict(G) if reverse else successor_dict(G)
    return Search(adj, _missing_from_digraph if G.is_directed() else missing_node, sort_neighbors)
