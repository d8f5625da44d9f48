"""Closeness centrality."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import Any

import networkx as nx

from nx_spatial.algorithms.distance_totals import distance_totals, is_irregular
from nx_spatial.algorithms.shortest_paths.searching import require_node, search_on
from nx_spatial.algorithms.sweep import SUM
from nx_spatial.core.adjacency import adjacency
from nx_spatial.core.registry import implements, unusual_weights
from nx_spatial.core.types import Node


@implements(declines=unusual_weights("distance"))
def closeness_centrality(
    G: nx.Graph,
    u: Node = None,
    distance: Hashable = None,
    wf_improved: bool = True,
    *,
    sp: Mapping[Node, Mapping[Node, Any]] | None = None,
) -> Any:
    nodes = list(G) if u is None else [u]
    reached: list[Any]
    if sp is not None:
        known = _known_distances_to(nodes, sp, G.is_directed())
        reached, totals = list(map(len, known)), list(map(sum, known))
    elif u is None:
        reached, totals = _distances_to_all(G, distance)
    else:
        require_node(G, u, "Source {} is not in G")
        lengths = search_on(G, distance).run(nodes, backward=True).values()
        reached, totals = [len(lengths)], [sum(lengths)]

    others = len(G) - 1
    values = [
        (count - 1.0) / total * ((count - 1.0) / others if wf_improved else 1)
        if total > 0 and others > 0
        else 0.0
        for count, total in zip(reached, totals, strict=True)
    ]
    return dict(zip(nodes, values, strict=True)) if u is None else values[0]


def _distances_to_all(G: nx.Graph, distance: Hashable) -> tuple[list[float], list[Any]]:
    graph = adjacency(G, distance, reverse=True)
    if graph.directed and is_irregular(graph):
        # networkx searches a reversed copy, whose rows are not in the order of the predecessors.
        graph = adjacency(G.reverse(), distance)
    return distance_totals(graph, SUM)


def _known_distances_to(
    nodes: list[Node], sp: Mapping[Node, Mapping[Node, Any]], directed: bool
) -> list[Any]:
    if not directed:
        return [sp[node].values() for node in nodes]
    arriving = defaultdict(list)
    for row in sp.values():
        for node, length in row.items():
            arriving[node].append(length)
    return [arriving[node] for node in nodes]
