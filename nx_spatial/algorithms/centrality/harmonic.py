"""Harmonic centrality."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from math import inf
from typing import Any

import networkx as nx

from _nx_spatial.paths.path_search import PathSearch
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.weights import ARC_LENGTH
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Node
from nx_spatial.engines.all_sources.totals import has_few_destinations
from nx_spatial.engines.all_sources.typed_totals import (
    is_order_dependent,
    reciprocal_totals,
    search_from_each,
)
from nx_spatial.engines.searches.setup import search_on

_SEARCH_COST = 4  # Starting a search costs as much as reaching this many nodes.


@implements(declines=ARC_LENGTH.declines("distance"))
def harmonic_centrality(
    G: nx.Graph, nbunch: Any = None, distance: Hashable = None, sources: Any = None
) -> dict[Node, Any]:
    # Reading the weights may decline the call, so it comes before an iterator is consumed.
    lazy = hasattr(nbunch, "__next__") or hasattr(sources, "__next__")
    graph = adjacency(G, distance, ARC_LENGTH, reverse=True) if lazy else None
    targets, origins = set(G.nbunch_iter(nbunch)), set(G.nbunch_iter(sources))
    backward = len(targets) < len(origins)
    starts = targets if backward else origins

    ends = origins if backward else targets
    totals: defaultdict[Node, Any] = defaultdict(int)

    def add(start: Node, search: PathSearch) -> None:
        for end, length in zip(search.nodes(), search.values(), strict=True):
            if length != 0 and end in ends:
                totals[start if backward else end] += 1 / length

    if graph is None:
        if _search_in_place(G, distance, starts, backward, add):
            return dict.fromkeys(targets, 0) | dict(totals)
        totals.clear()
        graph = adjacency(G, distance, ARC_LENGTH, reverse=True)

    one_by_one = distance is not None and has_few_destinations(len(targets), origins)
    if (graph.directed or graph.symmetric) and not (one_by_one or is_order_dependent(graph)):
        counted = None if sources is None else graph.numbers(origins)
        sums = reciprocal_totals(graph, graph.numbers(targets), counted)
        return dict(zip(targets, sums, strict=True))
    search_from_each(
        adjacency(G, distance) if graph.directed and not backward else graph, starts, add
    )
    return dict.fromkeys(targets, 0) | dict(totals)


def _search_in_place(
    G: nx.Graph,
    distance: Hashable,
    starts: set[Node],
    backward: bool,
    add: Callable[[Node, PathSearch], None],
) -> bool:
    """Search G's own dicts, unless or until converting it would pay. Return whether all is done."""
    allowance = (
        inf
        if len(starts) <= tuning.searches_on_dicts
        else tuning.harmonic_local_share * len(G) - _SEARCH_COST * len(starts)
    )
    if allowance < 0:
        return False
    search = search_on(G, distance)
    for start in starts:
        allowance -= len(search.run([start], backward=backward).nodes())
        if allowance < 0:
            return False
        add(start, search)
    return True
