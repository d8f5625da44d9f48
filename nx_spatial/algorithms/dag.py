"""Directed acyclic graphs."""

from collections.abc import Iterator

import networkx as nx

from _nx_spatial.structure.topological import Generations
from nx_spatial.core.graph.internals import node_dict, predecessor_dict, successor_dict
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.single_source import hop_counts


@implements()
def descendants(G: nx.Graph, source: Node) -> set[Node]:
    return _reached(G, source, backward=False)


@implements()
def ancestors(G: nx.Graph, source: Node) -> set[Node]:
    return _reached(G, source, backward=G.is_directed())


def _reached(G: nx.Graph, source: Node, backward: bool) -> set[Node]:
    """The other nodes that a search finds, added one by one to give the set networkx's order."""
    if source not in successor_dict(G):
        kind = "digraph" if G.is_directed() else "graph"
        raise nx.NetworkXError(f"The node {source} is not in the {kind}.")
    found = iter(hop_counts(G, source, None, backward))
    next(found)
    return set(found)


@implements()
def topological_sort(G: nx.DiGraph) -> Iterator[Node]:
    if not G.is_directed():
        raise nx.NetworkXError("An undirected graph has no topological order.")
    generations = Generations(
        node_dict(G), successor_dict(G), predecessor_dict(G), G.is_multigraph()
    )
    for generation in generations:
        yield from generation
    if generations.blocked:
        raise nx.NetworkXUnfeasible("Graph contains a cycle, or it changed during iteration.")
