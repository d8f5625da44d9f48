"""Strongly connected components."""

from collections.abc import Collection, Iterable, Iterator
from itertools import repeat

import networkx as nx
import numpy as np

from _nx_spatial.structure.components import StronglyConnected
from nx_spatial.compat.versions import STRONG_SEARCH_STOPS_EARLY
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.building import build_graph
from nx_spatial.core.graph.internals import successor_dict
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.collector import collector_paused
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


def _is_tiny(G: nx.DiGraph, scc: object = None) -> str | None:
    """Setting up the arrays takes longer than networkx needs for a few nodes."""
    adj = successor_dict(G)
    return "a graph of under 20 nodes" if type(adj) is dict and len(adj) < 20 else None


@implements(prefer_networkx=_is_tiny)
def condensation(G: nx.DiGraph, scc: Iterable[Collection[Node]] | None = None) -> nx.DiGraph:
    mapping: dict[Node, int] = {}
    result = nx.DiGraph(mapping=mapping)
    if len(G) == 0:
        return result
    with collector_paused():
        members = list(strongly_connected_components(G) if scc is None else scc)
        mapping.update({node: i for i, nodes in enumerate(members) for node in nodes})
        graph = adjacency(G, row_order=True)
        start, target = graph.csr.start, graph.csr.target
        part = np.fromiter(map(mapping.get, graph.nodes, repeat(-1)), np.int32, len(graph.nodes))
        tails, heads = part.repeat(start[1:] - start[:-1]), part.take(target)
        if scc is not None and (np.minimum(tails, heads) < 0).any():
            raise KeyError("`scc` leaves out a node that has an edge.")
        between = tails != heads
        return build_graph(
            result, len(members), tails[between], heads[between], node_data={"members": members}
        )
