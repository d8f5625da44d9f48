"""Graphs from adjacency dicts, which is how ``nx.MultiDiGraph(G)`` and its like are built."""

from collections.abc import Iterator
from itertools import filterfalse
from typing import Any

import networkx as nx

from _nx_spatial.bridge.copying import copy_induced
from nx_spatial.core.graph.drafting import CUSTOM_STORAGE, blank_graph, draft_of, fillable_graph
from nx_spatial.core.graph.internals import (
    adjacency_behind,
    can_be_filled,
    clear_cache,
    induced_from,
    node_dict,
    predecessor_dict,
    successor_dict,
)
from nx_spatial.core.registry import implements
from nx_spatial.core.types import AdjacencyDict, Node

Pairs = Iterator[tuple[Node, Node, Any]]


@implements(declines=(CUSTOM_STORAGE,))
def from_dict_of_lists(d: Any, create_using: Any = None) -> nx.Graph:
    G = fillable_graph(create_using)
    # Each edge of an undirected multigraph is listed from both ends, and must be added once.
    once = G.is_multigraph() and not G.is_directed()
    finished: set[Node] = set()
    with draft_of(G, kept=G is create_using) as draft:
        draft.add_nodes(d)
        for node, row in d.items():
            draft.add_star(node, filterfalse(finished.__contains__, row) if once else row)
            if once:
                finished.add(node)
    return G


@implements()
def from_dict_of_dicts(
    d: AdjacencyDict, create_using: Any = None, multigraph_input: bool = False
) -> nx.Graph:
    """Faster where `d` is the ``adj`` of a graph."""
    G = blank_graph(create_using)
    adj = adjacency_behind(d, bool(multigraph_input))
    fill = adj is not None and can_be_filled(G)
    if fill and G.is_directed() and G.is_multigraph() == bool(multigraph_input) and _copy(G, adj):
        return G
    G.add_nodes_from(d)
    pairs = _pairs(d if adj is None else adj, bool(multigraph_input))
    if not G.is_directed() and (multigraph_input or G.is_multigraph()):
        pairs = _one_way(pairs)

    if fill:
        _fill(G, pairs, multigraph_input)
    elif multigraph_input and G.is_multigraph():
        G.add_edges_from((u, v, *item) for u, v, edges in pairs for item in edges.items())
    elif multigraph_input:
        G.add_edges_from((u, v, data) for u, v, edges in pairs for _, data in edges.items())
    elif G.is_multigraph() and not G.is_directed():
        G.add_edges_from((u, v, 0, data) for u, v, data in pairs)
    else:
        G.add_edges_from(pairs)
    return G


def _copy(G: nx.DiGraph, adj: Any) -> bool:
    """Fill G with the arcs just as they are, if they are those of a graph or a subgraph."""
    shown, (behind, _) = induced_from(adj, adj) or (adj, (adj, adj))
    if type(behind) is not dict or len(nodes := list(adj)) != len(shown):
        return False
    new_dicts = node_dict(G), successor_dict(G), predecessor_dict(G)
    copy_induced(nodes, {node: {} for node in nodes}, behind, G.is_multigraph(), *new_dicts)
    clear_cache(G)
    return True


def _pairs(adj: AdjacencyDict, multigraph: bool) -> Pairs:
    """Each pair of neighbors and what joins them. A subgraph is read without its filters."""
    shown, (behind, _) = induced_from(adj, adj) or (None, (adj, adj))
    for u, row in adj.items() if shown is None else ((u, behind[u]) for u in adj):
        if shown is not None and multigraph and 2 * len(shown) < len(row):
            row = adj[u]  # The view lists such a row in an order of its own.
        for v, edge in row.items():
            if shown is None or v in shown:
                yield u, v, edge


def _one_way(pairs: Pairs) -> Pairs:
    """Without the pairs that came the other way round before."""
    taken = set()
    for u, v, edge in pairs:
        if (v, u) not in taken:
            taken.add((u, v))
            yield u, v, edge


def _fill(G: nx.Graph, pairs: Pairs, parallel: bool) -> None:
    forward, backward, keyed = successor_dict(G), predecessor_dict(G), G.is_multigraph()
    for u, v, given in pairs:
        edge: Any
        if keyed:
            edge = {key: {**data} for key, data in given.items()} if parallel else {0: {**given}}
        else:
            edge = forward[u].get(v, {})
            for data in given.values() if parallel else (given,):
                edge.update(data)
        forward[u][v] = backward[v][u] = edge
    clear_cache(G)
