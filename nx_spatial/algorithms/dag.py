"""Directed acyclic graphs."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain, pairwise
from typing import Any

import networkx as nx

from _nx_spatial.structure.dict_searches import others_reached
from _nx_spatial.structure.topological import Generations, longest_path
from nx_spatial.core.graph.internals import node_dict, predecessor_dict, successor_dict
from nx_spatial.core.graph.views import sides_of
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node

_CYCLE = "Graph contains a cycle, or it changed during iteration."


@implements()
def descendants(G: nx.Graph, source: Node) -> set[Node]:
    return _reached(G, source, successor_dict(G), False)


@implements()
def ancestors(G: nx.Graph, source: Node) -> set[Node]:
    return _reached(G, source, predecessor_dict(G), True)


def _reached(G: nx.Graph, source: Node, adj: Any, backward: bool) -> set[Node]:
    if source not in adj:
        kind = "digraph" if G.is_directed() else "graph"
        raise nx.NetworkXError(f"The node {source} is not in the {kind}.")
    if type(adj) is dict:
        return others_reached(adj, source, len(adj))
    return others_reached(sides_of(G, with_edges=False)[backward], source, len(G))


def _generations(G: nx.DiGraph, *, lazy: bool = True) -> Generations:
    """Kahn's algorithm on G. Unless the caller is `lazy`, a view's rows are filtered only once."""
    if not G.is_directed():
        raise nx.NetworkXError("An undirected graph has no topological order.")
    present, forward, backward = node_dict(G), successor_dict(G), predecessor_dict(G)
    if not lazy and type(forward) is not dict:
        rows, backward = sides_of(G, with_edges=G.is_multigraph())
        present = forward = {node: rows[node] for node in forward}
    return Generations(present, forward, backward, G.is_multigraph())


@implements()
def has_cycle(G: nx.DiGraph) -> bool:
    generations = _generations(G, lazy=False)
    deque(generations, maxlen=0)
    return generations.blocked > 0


@implements()
def is_directed_acyclic_graph(G: nx.Graph) -> bool:
    return G.is_directed() and not has_cycle(G)


@implements()
def topological_generations(G: nx.DiGraph) -> Iterator[list[Node]]:
    generations = _generations(G)
    yield from generations
    if generations.blocked:
        raise nx.NetworkXUnfeasible(_CYCLE)


@implements()
def topological_sort(G: nx.DiGraph) -> Iterator[Node]:
    yield from chain.from_iterable(topological_generations(G))


@implements()
def lexicographical_topological_sort(
    G: nx.DiGraph, key: Callable[[Node], Any] | None = None
) -> Iterator[Node]:
    generations = _generations(G)
    yield from generations.by_key(key)
    if generations.blocked:
        raise nx.NetworkXUnfeasible(_CYCLE)


@implements()
def dag_longest_path(
    G: nx.DiGraph,
    weight: Hashable = "weight",
    default_weight: Any = 1,
    topo_order: Iterable[Node] | None = None,
) -> list[Node]:
    if not G:
        return []
    if topo_order is None:
        order, backward = chain.from_iterable(topological_generations(G)), sides_of(G)[1]
        return longest_path(order, backward, weight, default_weight, G.is_multigraph())
    return longest_path(topo_order, predecessor_dict(G), weight, default_weight, G.is_multigraph())


@implements()
def dag_longest_path_length(
    G: nx.DiGraph, weight: Hashable = "weight", default_weight: Any = 1
) -> Any:
    adj, multigraph, length = successor_dict(G), G.is_multigraph(), 0
    for u, v in pairwise(dag_longest_path(G, weight, default_weight)):
        edges = adj[u][v].values() if multigraph else (adj[u][v],)
        length += max([data.get(weight, default_weight) for data in edges])
    return length
