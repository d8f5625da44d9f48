"""Strongly connected components."""

from collections.abc import Collection, Iterable, Iterator
from itertools import compress
from operator import ne

import networkx as nx

from _nx_spatial.structure.components import StronglyConnected
from nx_spatial.compat.versions import STRONG_SEARCH_STOPS_EARLY
from nx_spatial.core.graph.drafting import draft_of, edge_columns
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches import components


@implements()
def strongly_connected_components(G: nx.DiGraph) -> Iterator[set[Node]]:
    search = StronglyConnected(components.traversal_of(G), STRONG_SEARCH_STOPS_EARLY)
    left = search.traversal.n
    while size := search.advance():
        yield search.members()
        # Where networkx stops early, the caller may add and remove nodes after the last component.
        if not (left := left - size) and size > 1 and STRONG_SEARCH_STOPS_EARLY:
            return


@implements()
def number_strongly_connected_components(G: nx.DiGraph) -> int:
    return StronglyConnected(components.traversal_of(G), True).count()


@implements()
def is_strongly_connected(G: nx.DiGraph) -> bool:
    return components.is_strongly_connected(G)


@implements()
def condensation(G: nx.DiGraph, scc: Iterable[Collection[Node]] | None = None) -> nx.DiGraph:
    mapping: dict[Node, int] = {}
    result = nx.DiGraph(mapping=mapping)
    if len(G) == 0:
        return result
    with draft_of(result) as draft:
        members = dict(enumerate(strongly_connected_components(G) if scc is None else scc))
        mapping.update({node: i for i, nodes in members.items() for node in nodes})
        draft.add_described_nodes({i: {"members": nodes} for i, nodes in members.items()})
        edges = edge_columns(G)
        tails, heads = (list(map(mapping.__getitem__, ends)) for ends in (edges.tails, edges.heads))
        between = list(map(ne, tails, heads))
        draft.add_edges(list(compress(tails, between)), list(compress(heads, between)))
    return result
