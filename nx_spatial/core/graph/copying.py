"""Copies of graphs and subgraphs, made by filling their dicts directly."""

from collections.abc import Iterable
from typing import Any

import networkx as nx

from _nx_spatial.bridge.copying import copy_induced
from nx_spatial.core.graph.internals import (
    can_be_filled,
    induced_from,
    is_filtered,
    node_dict,
    predecessor_dict,
    successor_dict,
    whole_node_dict,
)
from nx_spatial.core.graph.views import has_two_orders
from nx_spatial.core.types import Node

_PLAIN_COPIES = (nx.Graph.copy, nx.MultiGraph.copy)


def subgraph_copy(G: nx.Graph, nodes: Iterable[Node]) -> nx.Graph:
    """``G.subgraph(nodes).copy()`` for nodes of G, in the same order of nodes and neighbors."""
    cls, adj, node_data = type(G), successor_dict(G), node_dict(G)
    # The subgraph of a subgraph is taken from the graph behind it.
    if is_filtered(G) and (induced := induced_from(adj, predecessor_dict(G))):
        adj, node_data = induced[1][0], whole_node_dict(G)
    plain = type(adj) is dict and cls.subgraph is nx.Graph.subgraph and cls.copy in _PLAIN_COPIES
    if not (plain and can_be_filled(copy := G.__class__())):
        return G.subgraph(nodes).copy()

    # A view lists a few nodes in the order of its set, which it fills one node at a time.
    shown = set(iter(nodes))
    if 2 * len(shown) < len(adj):
        return _filled(copy, G, list(shown), node_data, adj)
    if has_two_orders(G):
        return G.subgraph(shown).copy()
    return _filled(copy, G, list(filter(shown.__contains__, node_data)), node_data, adj)


def graph_copy(G: nx.Graph) -> nx.Graph:
    """``G.copy()``, in the same order of nodes and neighbors."""
    adj = successor_dict(G)
    plain = type(adj) is dict and type(G).copy in _PLAIN_COPIES and not has_two_orders(G)
    if plain and can_be_filled(copy := G.__class__()):
        return _filled(copy, G, list(G), node_dict(G), adj)
    return G.copy()


def _filled(copy: nx.Graph, G: nx.Graph, nodes: list[Node], node_data: Any, adj: Any) -> nx.Graph:
    copy.graph.update(G.graph)
    new_dicts = node_dict(copy), successor_dict(copy), predecessor_dict(copy)
    copy_induced(nodes, node_data, adj, G.is_multigraph(), *new_dicts)
    return copy
