"""Harmonic centrality."""

from collections.abc import Hashable
from typing import Any

import networkx as nx

from _nx_spatial.search import Search
from nx_spatial.algorithms.distance_totals import is_irregular, reciprocal_totals, search_from_each
from nx_spatial.algorithms.shortest_paths.searching import search_on
from nx_spatial.core.adjacency import adjacency
from nx_spatial.core.registry import implements, unusual_weights
from nx_spatial.core.types import Node

_FEW = 2  # With so few searches to make, converting the graph does not pay.


@implements(declines=unusual_weights("distance"))
def harmonic_centrality(
    G: nx.Graph, nbunch: Any = None, distance: Hashable = None, sources: Any = None
) -> dict[Node, Any]:
    # Reading the weights may decline the call, so it comes before an iterator is consumed.
    lazy = hasattr(nbunch, "__next__") or hasattr(sources, "__next__")
    graph = adjacency(G, distance, reverse=True, uneven=True) if lazy else None
    targets, origins = set(G.nbunch_iter(nbunch)), set(G.nbunch_iter(sources))
    backward = len(targets) < len(origins)
    starts = targets if backward else origins

    if graph is not None or len(starts) > _FEW:
        graph = graph or adjacency(G, distance, reverse=True, uneven=True)
        if (graph.directed or graph.symmetric) and not is_irregular(graph):
            counted = None if sources is None else graph.numbers(origins)
            totals = reciprocal_totals(graph, graph.numbers(targets), counted)
            return dict(zip(targets, totals, strict=True))

    centrality: dict[Node, Any] = dict.fromkeys(iter(targets), 0)
    ends = origins if backward else targets

    def add(start: Node, search: Search) -> None:
        for end, length in zip(search.nodes(), search.values(), strict=True):
            if length != 0 and end in ends:
                centrality[start if backward else end] += 1 / length

    if graph is None:
        search = search_on(G, distance)
        for start in starts:
            add(start, search.run([start], backward=backward))
    else:
        forward = graph.directed and not backward
        search_from_each(adjacency(G, distance) if forward else graph, starts, add)
    return centrality
