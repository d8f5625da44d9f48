"""Descendants, topological orders and longest paths in directed acyclic graphs."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, pairwise
from math import inf
from typing import Any

import networkx as nx

from _nx_spatial.bridge.batch_weights import Weights
from _nx_spatial.dag.acyclic import TopologicalOrder, has_more_arcs, is_monotone, walk_finds_cycle
from _nx_spatial.structure.dict_searches import others_reached
from _nx_spatial.structure.topological import Generations, longest_path
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.internals import (
    node_dict,
    predecessor_dict,
    successor_dict,
)
from nx_spatial.core.graph.views import sides_of
from nx_spatial.core.graph.weights import WeightPolicy
from nx_spatial.core.registry import Declined, implements
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.stepwise import missing_node_error

_CYCLE = "Graph contains a cycle, or it changed during iteration."
#: Arcs for each node up to which reading them all costs less than networkx's count of in-degrees.
_SPARSE_DEGREE = 16


@implements()
def descendants(G: nx.Graph, source: Node) -> set[Node]:
    adj = successor_dict(G)
    if type(adj) is dict and source in adj:
        return others_reached(adj, source, len(adj))
    return _reached(G, source, False)


@implements()
def ancestors(G: nx.Graph, source: Node) -> set[Node]:
    adj = predecessor_dict(G)
    if type(adj) is dict and source in adj:
        return others_reached(adj, source, len(adj))
    return _reached(G, source, True)


def _reached(G: nx.Graph, source: Node, backward: bool) -> set[Node]:
    if source not in successor_dict(G):
        raise missing_node_error(G)(source)
    return others_reached(sides_of(G, with_edges=False)[backward], source, len(G))


def _require_directed(G: nx.Graph) -> None:
    if not G.is_directed():
        raise nx.NetworkXError("An undirected graph has no topological order.")


def _generations(G: nx.DiGraph) -> Generations:
    _require_directed(G)
    return Generations(node_dict(G), successor_dict(G), predecessor_dict(G), G.is_multigraph())


@implements()
def has_cycle(G: nx.DiGraph) -> bool:
    _require_directed(G)
    adj = successor_dict(G)
    if type(adj) is not dict:  # A view's rows are filtered only once this way.
        return not TopologicalOrder(adjacency(G).csr).is_acyclic
    sparse = _SPARSE_DEGREE * len(adj)
    if is_monotone(adj, sparse):
        return False
    if walk_finds_cycle(adj):
        return True
    if len(adj) >= tuning.dag_arrays_from and not has_more_arcs(adj, sparse):
        return not TopologicalOrder(adjacency(G).csr).is_acyclic
    generations = _generations(G)  # It never reads the rows behind a cycle.
    deque(generations, maxlen=0)
    return generations.blocked > 0


@implements()
def is_directed_acyclic_graph(G: nx.Graph) -> bool:
    return G.is_directed() and not has_cycle(G)


@implements()
def topological_generations(G: nx.DiGraph) -> Iterator[list[Node]]:
    generations = _generations(G)
    yield from generations
    if generations.blocked:
        raise nx.NetworkXUnfeasible(_CYCLE)


@implements()
def topological_sort(G: nx.DiGraph) -> Iterator[Node]:
    generations = _generations(G)
    yield from chain.from_iterable(generations)
    if generations.blocked:
        raise nx.NetworkXUnfeasible(_CYCLE)


@implements()
def lexicographical_topological_sort(
    G: nx.DiGraph, key: Callable[[Node], Any] | None = None
) -> Iterator[Node]:
    generations = _generations(G)
    yield from generations.by_key(key)
    if generations.blocked:
        raise nx.NetworkXUnfeasible(_CYCLE)


@implements()
def all_topological_sorts(G: nx.DiGraph) -> Iterator[list[Node]]:
    generations = _generations(G)
    yield from generations.all_orders()
    if generations.blocked:
        raise nx.NetworkXUnfeasible(_CYCLE)


def _longest_in_arrays(G: nx.DiGraph, weight: Hashable, default: Any) -> list[Node]:
    """Raises `Declined` unless doubles add up as the weights do."""
    graph = adjacency(G, row_order=True)
    reader = WeightPolicy(default).reader(weight, multigraph=False)
    weights = Weights(reader, graph.topology.rows, graph.csr)
    if weights.smallest == -inf:
        raise Declined("a weight is minus infinity")
    order = TopologicalOrder(graph.csr.with_weight(weights.values))
    if not order.is_acyclic:
        raise nx.NetworkXUnfeasible(_CYCLE)
    end, tail = order.farthest()
    label = graph.nodes[end] if tail < 0 else graph.heads([tail], [end])[0]
    return order.path_to(label, graph.topology.node_index, sides_of(G)[1], reader)


@implements()
def dag_longest_path(
    G: nx.DiGraph,
    weight: Hashable = "weight",
    default_weight: Any = 1,
    topo_order: Iterable[Node] | None = None,
) -> list[Node]:
    if not G:
        return []
    how = sides_of(G)[1], weight, default_weight, G.is_multigraph()
    if topo_order is not None:  # A node that comes again would only get the same path again.
        return longest_path(list(dict.fromkeys(topo_order)), *how)
    if len(G) >= tuning.dag_arrays_from and not G.is_multigraph():
        with suppress(Declined):
            return _longest_in_arrays(G, weight, default_weight)
    generations = _generations(G)
    order = list(chain.from_iterable(generations))
    path = longest_path(order, *how) if order else []  # A bad weight is reported before a cycle.
    if generations.blocked:
        raise nx.NetworkXUnfeasible(_CYCLE)
    return path


@implements()
def dag_longest_path_length(
    G: nx.DiGraph, weight: Hashable = "weight", default_weight: Any = 1
) -> Any:
    adj, multigraph, length = successor_dict(G), G.is_multigraph(), 0
    for u, v in pairwise(dag_longest_path(G, weight, default_weight)):
        edges = adj[u][v].values() if multigraph else (adj[u][v],)
        length += max([data.get(weight, default_weight) for data in edges])
    return length
