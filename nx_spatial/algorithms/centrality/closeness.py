"""Closeness centrality."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.graph.adjacency import Adjacency, adjacency
from nx_spatial.core.graph.weights import ARC_LENGTH
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import KIND_NUMPY, Node
from nx_spatial.engines.all_sources.totals import REACHED, SUM, all_sources_totals
from nx_spatial.engines.all_sources.typed_totals import distance_totals, is_order_dependent
from nx_spatial.engines.searches.setup import require_node, search_on


@implements(declines=ARC_LENGTH.declines("distance"))
def closeness_centrality(
    G: nx.Graph,
    u: Node = None,
    distance: Hashable = None,
    wf_improved: bool = True,
    *,
    sp: Mapping[Node, Mapping[Node, Any]] | None = None,
) -> Any:
    reached: list[Any]
    if sp is not None:
        nodes = list(G) if u is None else [u]
        known = _known_distances_to(nodes, sp, G.is_directed())
        reached, totals = list(map(len, known)), list(map(sum, known))
    elif u is None:
        graph = adjacency(G, distance, ARC_LENGTH, reverse=True)
        nodes = graph.nodes
        if len(nodes) >= tuning.closeness_arrays_from and _gives_plain_floats(graph):
            return _from_arrays(graph, wf_improved)
        if graph.directed and is_order_dependent(graph):
            # networkx searches a reversed copy, whose rows are in another order.
            graph = adjacency(G.reverse(), distance)
        reached, totals = distance_totals(graph, SUM)
    else:
        nodes = [u]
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


def _gives_plain_floats(graph: Adjacency) -> bool:
    return graph.weights is None or not (
        graph.weights.kind & KIND_NUMPY or is_order_dependent(graph)
    )


def _from_arrays(graph: Adjacency, wf_improved: bool) -> dict[Node, float]:
    table = all_sources_totals(graph.csr, not graph.symmetric)
    found, totals = table[:, REACHED] - 1, table[:, SUM]
    with np.errstate(over="ignore"):
        values = found / np.where(totals > 0, totals, np.inf)
    return graph.by_node(values * (found / (len(table) - 1)) if wf_improved else values)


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
