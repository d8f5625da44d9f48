"""Transitive closures and reductions, and antichains."""

from collections.abc import Iterator, Sequence

import networkx as nx

from _nx_spatial.dag.closure import Closure, Reach, list_antichains
from _nx_spatial.dag.reduction import SortedGraph
from nx_spatial.algorithms.dag import topological_sort
from nx_spatial.core.graph.building import require_graph_memory
from nx_spatial.core.graph.copying import graph_copy
from nx_spatial.core.graph.drafting import CUSTOM_STORAGE, TWO_SIDED_VIEW, draft_of
from nx_spatial.core.graph.internals import (
    clear_cache,
    writable_dicts,
)
from nx_spatial.core.graph.views import sides_of
from nx_spatial.core.registry import Declined, implements
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.setup import arcs_of
from nx_spatial.engines.searches.stepwise import missing_node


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
