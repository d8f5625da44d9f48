"""Minimum and maximum spanning trees."""

import math
from collections.abc import Hashable, Iterator
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from _nx_spatial.structure.mst import boruvka, kruskal, prim
from nx_spatial.core.graph.adjacency import TWO_ORDERS, adjacency
from nx_spatial.core.graph.building import build_graph
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.internals import node_dict
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Floats

_ALGORITHMS = {"kruskal": "kruskal", "prim": "prim", "boruvka": "boruvka", "borůvka": "boruvka"}


def _costs(weights: NDArray[Any] | list[Any]) -> Floats:
    """Doubles that compare as the weights do."""
    if isinstance(weights, np.ndarray):
        return weights.astype(float, copy=False)
    missing = list(map(math.isnan, weights))  # This also refuses what is not a number.
    costs = np.array(weights, float)
    known = [weight for weight, nan in zip(weights, missing, strict=True) if not nan]
    if known != costs[~np.isnan(costs)].tolist():  # Fractions, say, or huge integers.
        rank = {weight: i for i, weight in enumerate(sorted(known))}
        finite = np.isfinite(costs)
        costs[finite] = [rank[weights[i]] for i in finite.nonzero()[0]]
    return costs


def _method(G: nx.Graph, algorithm: str) -> str:
    if G.is_directed():
        raise nx.NetworkXNotImplemented("not implemented for directed type")
    if algorithm not in _ALGORITHMS:
        raise ValueError(f"{algorithm} is not a valid choice for an algorithm.")
    if _ALGORITHMS[algorithm] == "boruvka" and G.is_multigraph():
        raise nx.NetworkXNotImplemented("not implemented for multigraph type")
    return _ALGORITHMS[algorithm]


class _ChosenEdges:
    """The edges that networkx chooses, in its order, and the `error` that then stops it, if any."""

    def __init__(
        self, G: nx.Graph, method: str, weight: Hashable, ignore_nan: bool, minimum: bool
    ) -> None:
        self.graph = graph = adjacency(G)
        nodes = graph.nodes
        edges = EdgeTable(graph, both_ways=method != "kruskal")
        tails, heads, keys, data = edges.tails, edges.heads, edges.keys, edges.data
        costs = _costs(edges.column(weight))
        costs = costs if minimum else -costs
        unknown = np.isnan(costs).nonzero()[0]
        if method == "kruskal":
            by_cost = costs.argsort(kind="stable")[: len(costs) - len(unknown)]
            chosen = kruskal(len(nodes), tails, heads, by_cost)
        else:
            csr = edges.to_csr(costs)
            if method == "prim":
                chosen, stop = prim(csr, graph.numbers(set(nodes)), not ignore_nan)
                unknown = unknown[unknown == stop]
            else:
                chosen = boruvka(csr, graph.topology.node_index)
                unknown = unknown[tails[unknown] != heads[unknown]]

        self.error = None
        if len(unknown) and not ignore_nan:
            at = unknown[0]
            edge = nodes[tails[at]], nodes[heads[at]], *([keys[at]] if keys else ()), data[at]
            self.error = ValueError(f"NaN found as an edge weight. Edge {edge}")
            chosen = chosen if method == "prim" else chosen[:0]
        indices = chosen.tolist()
        self.tails, self.heads = tails.take(chosen), heads.take(chosen)
        self.keys = None if keys is None else [keys[i] for i in indices]
        self.data = [data[i] for i in indices]


def _tree(G: nx.Graph, weight: Hashable, algorithm: str, ignore_nan: bool, minimum: bool) -> Any:
    forest = _ChosenEdges(G, _method(G, algorithm), weight, ignore_nan, minimum)
    if forest.error is not None:
        raise forest.error
    tree = G.__class__()
    tree.graph.update(G.graph)
    return build_graph(
        tree,
        forest.graph.nodes,
        forest.tails,
        forest.heads,
        node_data=map(node_dict(G).__getitem__, forest.graph.nodes),
        edge_data=forest.data,
        keys=forest.keys,
    )


def _edges(
    G: nx.Graph, keys: bool, data: bool, method: str, *options: Any
) -> Iterator[tuple[Any, ...]]:
    forest = _ChosenEdges(G, method, *options)
    tails, heads = forest.tails.tolist(), forest.heads.tolist()
    nodes, named = forest.graph.nodes, forest.graph.heads(tails, heads)
    parts: list[Any] = [map(nodes.__getitem__, tails), named]
    if method == "prim":  # It goes on from a node by the name under which it met it.
        parts[0] = map(dict(zip(heads, named, strict=True)).get, tails, parts[0])
    if keys and forest.keys is not None:
        parts.append(forest.keys)
    if data:
        parts.append(forest.data)
    yield from zip(*parts, strict=True)
    if forest.error is not None:
        raise forest.error


def _is_lazy(G: nx.Graph, algorithm: str = "kruskal", *args: Any, **kwargs: Any) -> str | None:
    """Only Kruskal's algorithm reads the whole graph before its first edge, as ours all do."""
    return None if algorithm == "kruskal" else "networkx reads the graph between these edges"


@implements(declines=(TWO_ORDERS,))
def minimum_spanning_tree(
    G: nx.Graph, weight: Hashable = "weight", algorithm: str = "kruskal", ignore_nan: bool = False
) -> nx.Graph:
    return _tree(G, weight, algorithm, ignore_nan, True)


@implements(declines=(TWO_ORDERS,))
def maximum_spanning_tree(
    G: nx.Graph, weight: Hashable = "weight", algorithm: str = "kruskal", ignore_nan: bool = False
) -> nx.Graph:
    return _tree(G, weight, algorithm, ignore_nan, False)


@implements(declines=(TWO_ORDERS,), prefer_networkx=_is_lazy, trusts_symmetry=True)
def minimum_spanning_edges(
    G: nx.Graph,
    algorithm: str = "kruskal",
    weight: Hashable = "weight",
    keys: bool = True,
    data: bool = True,
    ignore_nan: bool = False,
) -> Iterator[tuple[Any, ...]]:
    return _edges(G, keys, data, _method(G, algorithm), weight, ignore_nan, True)


@implements(declines=(TWO_ORDERS,), prefer_networkx=_is_lazy, trusts_symmetry=True)
def maximum_spanning_edges(
    G: nx.Graph,
    algorithm: str = "kruskal",
    weight: Hashable = "weight",
    keys: bool = True,
    data: bool = True,
    ignore_nan: bool = False,
) -> Iterator[tuple[Any, ...]]:
    return _edges(G, keys, data, _method(G, algorithm), weight, ignore_nan, False)
