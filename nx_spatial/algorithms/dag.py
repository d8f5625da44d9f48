"""Directed acyclic graphs."""

from collections.abc import Iterator

import networkx as nx

from _nx_spatial.structure.topological import Generations
from nx_spatial.core.graph.internals import node_dict, predecessor_dict, successor_dict
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node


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
