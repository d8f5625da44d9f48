"""Directed acyclic graphs."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Any

import networkx as nx

from _nx_spatial.dag.closure import Closure, Reach, list_antichains
from _nx_spatial.dag.reduction import SortedGraph
from _nx_spatial.structure.dict_searches import others_reached
from _nx_spatial.structure.topological import Generations, longest_path
from nx_spatial.core.graph.building import require_graph_memory
from nx_spatial.core.graph.copying import graph_copy
from nx_spatial.core.graph.drafting import CUSTOM_STORAGE, TWO_SIDED_VIEW, draft_of
from nx_spatial.core.graph.internals import (
    clear_cache,
    node_dict,
    predecessor_dict,
    successor_dict,
    writable_dicts,
)
from nx_spatial.core.graph.views import sides_of
from nx_spatial.core.registry import Declined, implements
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.setup import arcs_of
from nx_spatial.engines.searches.stepwise import missing_node, missing_node_error

_CYCLE = "Graph contains a cycle, or it changed during iteration."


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
    if type(successor_dict(G)) is not dict:  # A view's rows are filtered only once this way.
        _require_directed(G)
        return not SortedGraph(arcs_of(G), G).is_acyclic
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


def _require_closure_memory(G: nx.Graph, share: float = 1) -> None:
    """Raise MemoryError if the closure cannot fit. An arc takes `share` of what one in G does."""
    n, share = len(G), share if G.is_directed() else share / 2
    try:
        require_graph_memory(G, n, share * n * n)
    except (MemoryError, OverflowError):
        pass  # So the arcs must be counted. A count that grows too large is not finished.
    else:
        return
    reach, arcs, checked = Reach(arcs_of(G), G), 0, 0
    for source in range(n):
        arcs += reach.count(source, False)
        if arcs > 2 * checked or source == n - 1:
            require_graph_memory(G, n, share * (checked := arcs))


def _copy_to_close(G: nx.Graph) -> tuple[nx.Graph, Closure]:
    """A copy of G, and what adds arcs to it."""
    copy = graph_copy(G)
    if (dicts := writable_dicts(copy)) is None:
        raise Declined(CUSTOM_STORAGE.reason)
    clear_cache(copy)
    return copy, Closure(dicts[1], dicts[2], copy.is_multigraph())


@implements(declines=(CUSTOM_STORAGE, TWO_SIDED_VIEW))
def transitive_closure(G: nx.Graph, reflexive: bool | None = False) -> nx.Graph:
    if reflexive not in {None, True, False}:
        raise nx.NetworkXError(f"reflexive must be True, False or None, not {reflexive!r}")
    copy, closure = _copy_to_close(G)
    if reflexive is not None and not isinstance(reflexive, bool):
        return copy  # networkx accepts 0 and 1, and then adds nothing.
    _require_closure_memory(G)
    nodes = list(G)
    reach, cycles = Reach(arcs_of(G), nodes), reflexive is False and G.is_directed()
    with collector_paused():
        for source, node in enumerate(nodes):
            heads = reach.reached(source, cycles)
            if reflexive is False:
                closure.link(node, heads)
            else:  # The sets decide the order.
                closure.link(node, set(heads) | {node} if reflexive else set(heads))
    return copy


def _close(G: nx.DiGraph, closure: Closure, topo_order: Sequence[Node]) -> None:
    with collector_paused():
        for node in reversed(topo_order):
            if node not in G:
                raise missing_node(node)
            closure.link_grandchildren(node)


@implements(declines=(CUSTOM_STORAGE,))
def transitive_closure_dag(G: nx.DiGraph, topo_order: Sequence[Node] | None = None) -> nx.Graph:
    order = list(topological_sort(G)) if topo_order is None else topo_order
    copy, closure = _copy_to_close(G)
    _require_closure_memory(G)
    _close(G, closure, order)
    return copy


@implements()
def antichains(G: nx.DiGraph, topo_order: Sequence[Node] | None = None) -> Iterator[list[Node]]:
    order = list(topological_sort(G)) if topo_order is None else topo_order
    _require_closure_memory(G, share=0.2)
    adj = sides_of(G, with_edges=False)[0]
    rows = {node: dict.fromkeys(adj[node]) for node in G}
    _close(G, Closure(rows, None, False), order)
    yield from list_antichains(rows, list(order))


@implements()
def transitive_reduction(G: nx.DiGraph) -> nx.DiGraph:
    graph = SortedGraph(arcs_of(G), G)
    if not graph.is_acyclic:
        raise nx.NetworkXError("Only a directed acyclic graph has a transitive reduction.")
    with draft_of(reduction := nx.DiGraph()) as draft:
        draft.add_nodes(G)
        draft.add_edges(*graph.reduction())
    return reduction


@implements()
def dag_longest_path(
    G: nx.DiGraph,
    weight: Hashable = "weight",
    default_weight: Any = 1,
    topo_order: Iterable[Node] | None = None,
) -> list[Node]:
    if not G:
        return []
    if topo_order is None:
        order = list(chain.from_iterable(topological_generations(G)))
    else:  # A node that comes again would only get the same path again.
        order = list(dict.fromkeys(topo_order))
    return longest_path(order, sides_of(G)[1], weight, default_weight, G.is_multigraph())


@implements()
def dag_longest_path_length(
    G: nx.DiGraph, weight: Hashable = "weight", default_weight: Any = 1
) -> Any:
    adj, multigraph, length = successor_dict(G), G.is_multigraph(), 0
    for u, v in pairwise(dag_longest_path(G, weight, default_weight)):
        edges = adj[u][v].values() if multigraph else (adj[u][v],)
        length += max([data.get(weight, default_weight) for data in edges])
    return length
