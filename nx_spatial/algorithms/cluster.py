"""Triangles, squares and clustering coefficients.

A call for many nodes is answered from arrays (`whole`). One for a few reads only their
surroundings, straight from the graph's dicts (`local`).
"""

from collections.abc import Callable, Hashable
from typing import Any

import networkx as nx

from nx_spatial.core.graph.adjacency import Adjacency, adjacency
from nx_spatial.core.graph.internals import is_view
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Node
from nx_spatial.engines.triangles import local, whole


def _answer(
    G: nx.Graph,
    nodes: Any,
    for_one: Callable[[nx.Graph, Node], Any],
    for_all: Callable[[Adjacency], list[Any]],
    graph: Adjacency | None = None,
    few: float = 0,
    row_order: bool = False,
) -> Any:
    """The value of one node, or a dict for a bunch of them or for all.

    A bunch of up to the share `few` of all nodes, by default the tuned one, is done node by node.
    """
    if nodes is not None:
        if nodes in G:
            return for_one(G, nodes)
        chosen = dict.fromkeys(G.nbunch_iter(nodes))
        # The length of a view is counted anew each time.
        handful = len(chosen) <= 6 and (is_view(G) or 3 * len(chosen) <= len(G))
        if handful or len(chosen) <= (few or tuning.clustering_local_share) * len(G):
            return {node: for_one(G, node) for node in chosen}
    graph = graph or adjacency(G, row_order=row_order)
    values = for_all(graph)
    if nodes is None:
        return graph.by_node(values)
    return dict(zip(chosen, map(values.__getitem__, graph.numbers(chosen).tolist()), strict=True))


def _refuse_multigraph(G: nx.Graph) -> None:
    if G.is_multigraph():
        raise nx.NetworkXNotImplemented("not implemented for multigraph type")


@implements()
def triangles(G: nx.Graph, nodes: Any = None) -> Any:
    if nodes is not None:
        _refuse_multigraph(G)
    return _answer(G, nodes, local.triangles, whole.triangles)


@implements(declines=PATH_LENGTH.declines())
def clustering(G: nx.Graph, nodes: Any = None, weight: Hashable = None) -> Any:
    """With weights, even one node's value needs the largest weight, so all of them are read."""
    _refuse_multigraph(G)
    if weight is None:
        return _answer(G, nodes, local.clustering, whole.clustering, row_order=True)
    graph = adjacency(G, weight, row_order=True)
    for_one = local.WeightedClustering(weight, graph)

    def for_all(graph: Adjacency) -> list[Any]:
        return whole.weighted_clustering(graph, lambda node: for_one(G, node))

    if for_one.is_degenerate:
        return _answer(G, list(G.adj) if nodes is None else nodes, for_one, for_all, few=1)
    return _answer(G, nodes, for_one, for_all, graph)


@implements(declines=PATH_LENGTH.declines())
def average_clustering(
    G: nx.Graph, nodes: Any = None, weight: Hashable = None, count_zeros: bool = True
) -> float:
    if nodes is None and weight is None:
        _refuse_multigraph(G)
        values = whole.clustering(adjacency(G))
    else:
        values = clustering(G, nodes, weight).values()
    counted = values if count_zeros else [value for value in values if abs(value) > 0]
    return sum(counted) / len(counted)


@implements()
def transitivity(G: nx.Graph) -> float:
    _refuse_multigraph(G)
    return whole.transitivity(adjacency(G))


@implements()
def square_clustering(G: nx.Graph, nodes: Any = None) -> Any:
    return _answer(G, nodes, local.square_clustering, whole.square_clustering)


@implements()
def generalized_degree(G: nx.Graph, nodes: Any = None) -> Any:
    _refuse_multigraph(G)
    # Most of the cost is each node's set and Counter, which arrays do not save.
    return _answer(
        G, nodes, local.generalized_degree, whole.generalized_degree, few=0.75, row_order=True
    )
