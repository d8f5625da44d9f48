"""Copies of graphs and subgraphs, made by filling their dicts directly."""

import sys
from collections.abc import Hashable, Iterable
from copy import deepcopy
from typing import Any

import networkx as nx

from _nx_spatial.bridge.copying import copy_induced
from nx_spatial.core.graph.internals import (
    induced_over_dicts,
    is_filtered,
    is_plainly_made,
    is_view,
    merges_directions,
    node_dict,
    predecessor_dict,
    shown_of,
    successor_dict,
    writable_dicts,
)

_PLAIN_COPIES = (nx.Graph.copy, nx.MultiGraph.copy)


def subgraph_copy(G: nx.Graph, nodes: Iterable[Hashable]) -> nx.Graph:
    """``G.subgraph(nodes).copy()`` for nodes of G, in the same order of nodes and neighbors."""
    cls = type(G)
    # The subgraph of a subgraph view is taken from the graph behind it.
    plain = type(successor_dict(G)) is dict or is_filtered(G)
    if plain and cls.subgraph is nx.Graph.subgraph and cls.copy in _PLAIN_COPIES:
        nodes = list(nodes)
        # A view fills its set one node at a time, which decides the set's order.
        copy = copy_as(G.__class__, G, among=set(iter(nodes)))
        if copy is not None:
            return copy
    return G.subgraph(nodes).copy()


def graph_copy(G: nx.Graph) -> nx.Graph:
    """``G.copy()``, in the same order of nodes and neighbors."""
    copy = copy_as(G.__class__, G) if type(G).copy in _PLAIN_COPIES else None
    return G.copy() if copy is None else copy


def has_plain_copy(G: nx.Graph) -> bool:
    """Whether ``G.copy()`` only adds G's nodes and edges to an empty graph, as networkx's does."""
    return type(G).copy in _PLAIN_COPIES and is_plainly_made(G.__class__)


def filtered_rows(G: nx.Graph) -> dict[Hashable, Any] | None:
    """The rows that a view's filters show. Its reader needs NumPy, which is not worth importing."""
    if not is_view(G) or merges_directions(G) or "numpy" not in sys.modules:
        return None
    from nx_spatial.core.graph.views import sides_of

    rows = sides_of(G)[0]
    return {node: rows[node] for node in successor_dict(G)}


def copy_as(
    cls: Any,
    G: nx.Graph,
    *,
    deep: bool = False,
    reverse: bool = False,
    reciprocal: bool = False,
    among: set[Any] | None = None,
) -> nx.Graph | None:
    """A new graph of class `cls`, to which G's nodes and then the entries of its rows are added.

    It is None if G's rows cannot be had as dicts, or unless `cls` stores itself as networkx's
    classes do and is a multigraph just if G is.

    Parameters
    ----------
    deep
        Whether the values of attributes are copied too.
    reverse
        Whether each edge is turned around.
    reciprocal
        Whether only edges that have an opposite are copied.
    among
        Nodes of G, if only their subgraph is to be copied.
    """
    if not is_plainly_made(cls):
        return None
    node_data, adj, pred, shown = node_dict(G), successor_dict(G), predecessor_dict(G), among
    if type(adj) is not dict or type(node_data) is not dict:
        induced, subgraph = induced_over_dicts(adj, pred), shown_of(node_data)
        if induced and subgraph:
            (listed, adj, pred), node_data = induced, subgraph[1]
            shown = listed if among is None else among
        elif among is not None or reciprocal or (adj := filtered_rows(G)) is None:
            return None
    copy, multigraph = cls(), G.is_multigraph()
    dicts = writable_dicts(copy)
    if dicts is None or copy.is_multigraph() != multigraph:
        return None

    # The two dicts differ in order after a user has sorted one.
    if shown is None:
        nodes, tails = list(node_data), list(adj)
    elif 2 * len(shown) < len(adj):
        nodes = tails = list(filter(adj.__contains__, shown))
    else:
        nodes = list(filter(shown.__contains__, node_data))
        tails = list(filter(shown.__contains__, adj))
    if G.graph:
        copy.graph.update(deepcopy(G.graph) if deep else G.graph)
    new_data, forward, backward = dicts
    if reverse:
        forward, backward = backward, forward
    opposites = pred if reciprocal else None
    copy_induced(
        nodes,
        node_data,
        adj,
        multigraph,
        new_data,
        forward,
        backward,
        tails,
        shown,
        deep,
        opposites,
    )
    return copy
