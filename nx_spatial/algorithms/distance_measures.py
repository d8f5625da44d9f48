"""Eccentricity, and the measures and centers that come from distances."""

from collections.abc import Hashable, Iterable, Mapping, Sized
from math import inf
from typing import Any

import networkx as nx

from _nx_spatial.structure.tree_centroid import tree_centroid
from nx_spatial.compat.rounded_bounds import as_networkx_bounds
from nx_spatial.compat.versions import NULL_GRAPH_HAS_NO_ECCENTRICITY
from nx_spatial.core.graph.adjacency import TWO_ORDERS, Adjacency, adjacency
from nx_spatial.core.graph.internals import clear_cache
from nx_spatial.core.graph.weights import ARC_LENGTH
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Node
from nx_spatial.engines.all_sources.eccentricity_bounds import extreme_nodes
from nx_spatial.engines.all_sources.totals import FARTHEST, SUM
from nx_spatial.engines.all_sources.typed_totals import (
    distance_totals,
    has_int_distances,
    is_order_dependent,
    reaches_everywhere,
    search_from_each,
)
from nx_spatial.engines.searches.setup import search_on, search_on_arrays

ByNode = Mapping[Node, Any]

_BOUNDS_NOTE = "Uses eccentricity bounds, with or without `usebounds`."


def _disconnected(G: nx.Graph) -> nx.NetworkXError:
    what = "digraph is not strongly" if G.is_directed() else "graph is not"
    return nx.NetworkXError(f"Found infinite path length because the {what} connected")


def _refuse_null(G: nx.Graph) -> None:
    if NULL_GRAPH_HAS_NO_ECCENTRICITY and len(G) == 0:
        raise nx.NetworkXPointlessConcept("Cannot compute eccentricity of a null graph.")


def _farthest(G: nx.Graph, lengths: Any) -> Any:
    values = lengths.values()
    if len(values) != len(G):
        raise _disconnected(G)
    return max(values)


def _refuse_if_cut_off(G: nx.Graph, weight: Hashable, error: Exception) -> None:
    """Where the first node reaches few others, networkx fails in less than a conversion's time."""
    few = len(G) // 8
    if few > 1:
        first = [next(iter(G))]
        if len(search_on(G).run(first, most=few).values()) < few:
            search_on(G, weight).run(first)  # A negative weight raises its own error first.
            raise error


@implements(declines=ARC_LENGTH.declines())
def eccentricity(G: nx.Graph, v: Any = None, sp: Any = None, weight: Hashable = None) -> Any:
    _refuse_null(G)
    if sp is not None:
        try:
            found = {node: _farthest(G, sp[node]) for node in G.nbunch_iter(v)}
        except (TypeError, AttributeError) as error:
            raise nx.NetworkXError('Format of "sp" is invalid.') from error
        return found[v] if v in G else found
    if v in G:
        return _farthest(G, search_on(G, weight).run([v]))
    if isinstance(v, Sized) and len(v) <= tuning.searches_on_dicts:
        search = search_on(G, weight)
        return {node: _farthest(G, search.run([node])) for node in G.nbunch_iter(v)}
    if v is None:
        _refuse_if_cut_off(G, weight, _disconnected(G))
    graph = adjacency(G, weight, ARC_LENGTH, row_order=True)
    nodes = graph.nodes if v is None else list(dict.fromkeys(G.nbunch_iter(v)))
    origins = None if v is None else graph.numbers(nodes)
    _, values = distance_totals(graph, FARTHEST, origins, typed=True, unreachable=_disconnected(G))
    return dict(zip(nodes, values, strict=True))


def _extreme(G: nx.Graph, e: ByNode | None, usebounds: bool, weight: Hashable, measure: str) -> Any:
    largest, wants_nodes = measure in ("diameter", "periphery"), measure in ("periphery", "center")
    if e is None:
        if usebounds is not True or weight is None:
            _refuse_if_cut_off(G, weight, _disconnected(G))
        graph = adjacency(G, weight, ARC_LENGTH)
        if usebounds is True and not graph.directed:
            if not graph.nodes:
                raise ValueError(f"The null graph has no {measure}.")
            if not (has_int_distances(graph) and graph.symmetric):
                bounded = as_networkx_bounds(G, graph, measure, search_on_arrays(graph).run)
                if bounded is not None:
                    return bounded
        if measure == "center" and weight is None and not (graph.directed or graph.nodes):
            raise nx.NetworkXPointlessConcept("G has no nodes.")
        large = len(graph.nodes) >= tuning.eccentricity_bounds_from
        if large and (graph.directed or graph.symmetric) and not is_order_dependent(graph):
            if (extreme := extreme_nodes(G, graph, weight, largest, wants_nodes)) is None:
                raise _disconnected(G)
            nodes, value = extreme
            if wants_nodes:
                return nodes
            if has_int_distances(graph):
                return int(value)
            return _farthest(G, search_on(G, weight).run(nodes[:1]))  # for the type of the sum
        _refuse_null(G)
        _, values = distance_totals(graph, FARTHEST, typed=True, unreachable=_disconnected(G))
        e = graph.by_node(values)
    best = (max if largest else min)(e.values())
    return [node for node in e if e[node] == best] if wants_nodes else best


@implements(declines=ARC_LENGTH.declines(), note=_BOUNDS_NOTE)
def diameter(
    G: nx.Graph, e: ByNode | None = None, usebounds: bool = False, weight: Hashable = None
) -> Any:
    return _extreme(G, e, usebounds, weight, "diameter")


@implements(declines=ARC_LENGTH.declines(), note=_BOUNDS_NOTE)
def radius(
    G: nx.Graph, e: ByNode | None = None, usebounds: bool = False, weight: Hashable = None
) -> Any:
    return _extreme(G, e, usebounds, weight, "radius")


@implements(declines=(*ARC_LENGTH.declines(), TWO_ORDERS), note=_BOUNDS_NOTE)
def periphery(
    G: nx.Graph, e: ByNode | None = None, usebounds: bool = False, weight: Hashable = None
) -> list[Node]:
    return _extreme(G, e, usebounds, weight, "periphery")


@implements(declines=(*ARC_LENGTH.declines(), TWO_ORDERS), note=_BOUNDS_NOTE)
def center(
    G: nx.Graph, e: ByNode | None = None, usebounds: bool = False, weight: Hashable = None
) -> list[Node]:
    return _extreme(G, e, usebounds, weight, "center")


@implements(
    declines=ARC_LENGTH.declines(),
    note="Also `centroid`, from networkx 3.7. With `attr` it edits the graph, so it is reached by "
    'the patches or backend="spatial", not by priority.',
)
def barycenter(
    G: nx.Graph,
    weight: Hashable = None,
    attr: Hashable = None,
    sp: Mapping[Node, ByNode] | None = None,
) -> list[Node]:
    disconnected = nx.NetworkXNoPath("The graph is disconnected, so it has no barycenter.")
    if sp is not None:
        if weight is not None:
            raise ValueError("Cannot use both sp, weight arguments together")
        n = len(G)
        if any(len(lengths) < n for lengths in sp.values()):
            raise disconnected
        totals = {node: sum(lengths.values()) for node, lengths in sp.items()}
    else:
        _refuse_if_cut_off(G, weight, disconnected)
        graph = adjacency(G, weight, ARC_LENGTH)
        if weight is None and attr is None and not graph.directed and _is_tree(G, graph):
            path = tree_centroid(graph.csr)
            return graph.heads(path[:-1], path[1:])
        _, sums = distance_totals(graph, SUM, typed=attr is not None, unreachable=disconnected)
        totals = graph.by_node(sums)
        totals.update(_least_sums_as_networkx_adds(graph, totals))

    if attr is not None:
        for node, total in totals.items():
            G.nodes[node][attr] = total
        clear_cache(G)
    least = min(totals.values(), default=inf)
    return [node for node, total in totals.items() if total == least]


def _is_tree(G: nx.Graph, graph: Adjacency) -> bool:
    edges = len(graph.nodes) - 1
    if edges < 0:
        raise nx.NetworkXPointlessConcept("G has no nodes.")
    return (
        graph.csr.arcs == 2 * edges
        and reaches_everywhere(graph)
        and (not G.is_multigraph() or G.number_of_edges() == edges)
    )


def _least_sums_as_networkx_adds(graph: Adjacency, totals: ByNode) -> Iterable[tuple[Node, Any]]:
    """The totals that could be least, added up again in networkx's way: rounding decides ties."""
    least = min(totals.values(), default=0)
    if is_order_dependent(graph) or (has_int_distances(graph) and least < 2**52):
        return ()
    close = [node for node, total in totals.items() if total <= least * (1 + 1e-8)]
    if len(close) == 1:
        return ()
    return search_from_each(graph, close, lambda node, search: (node, sum(search.values())))
