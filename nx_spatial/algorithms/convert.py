"""Graphs from adjacency dicts, which is how ``nx.MultiDiGraph(G)`` and its like are built."""

from collections.abc import Iterator
from itertools import filterfalse
from typing import Any

import networkx as nx

from _nx_spatial.bridge.copying import convert_rows
from nx_spatial.core.graph.drafting import CUSTOM_STORAGE, blank_graph, draft_of, fillable_graph
from nx_spatial.core.graph.internals import (
    adjacency_behind,
    can_be_filled,
    clear_cache,
    induced_from,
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
    adj, is_blank = adjacency_behind(d, bool(multigraph_input)), can_be_filled(G)
    G.add_nodes_from(d)
    if adj is not None and is_blank:
        shown, (behind, _) = induced_from(adj, adj) or (None, (adj, adj))
        new_dicts = successor_dict(G), predecessor_dict(G)
        convert_rows(list(adj), behind, shown, multigraph_input, *new_dicts, G.is_multigraph())
        clear_cache(G)
        return G

    pairs: Pairs = ((u, v, edge) for u, row in d.items() for v, edge in row.items())
    if not G.is_directed() and (multigraph_input or G.is_multigraph()):
        pairs = _one_way(pairs)
    if multigraph_input and G.is_multigraph():
        G.add_edges_from((u, v, *item) for u, v, edges in pairs for item in edges.items())
    elif multigraph_input:
        G.add_edges_from((u, v, data) for u, v, edges in pairs for _, data in edges.items())
    elif G.is_multigraph() and not G.is_directed():
        G.add_edges_from((u, v, 0, data) for u, v, data in pairs)
    else:
        G.add_edges_from(pairs)
    return G


def _one_way(pairs: Pairs) -> Pairs:
    """Without the pairs that came the other way round before."""
    taken = set()
    for u, v, edge in pairs:
        if (v, u) not in taken:
            taken.add((u, v))
            yield u, v, edge
