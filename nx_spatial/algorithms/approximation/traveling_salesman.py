"""Tours for the traveling salesman problem."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from itertools import chain, pairwise
from operator import contains
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.batch_weights import BatchWeightReader
from _nx_spatial.bridge.convert import rows_of
from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.matching.greedy import nearest_neighbor_tour
from _nx_spatial.structure.mst import kruskal
from nx_spatial.algorithms.euler import eulerian_circuit
from nx_spatial.core.graph.adjacency import TWO_ORDERS, adjacency
from nx_spatial.core.graph.building import build_graph
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.internals import is_view
from nx_spatial.core.graph.views import sides_of
from nx_spatial.core.graph.weights import BOOLEAN_WEIGHT, PATH_LENGTH
from nx_spatial.core.registry import MERGED_DIRECTIONS, Declined, Limit, implements
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.types import Node
from nx_spatial.engines.auxiliary_graphs import (
    HUGE_WEIGHTS,
    UNUSUAL_LENGTHS,
    exact_range,
    lengths_adjacency,
    lightest_matching_of_edges,
)
from nx_spatial.engines.searches.components import is_strongly_connected
from nx_spatial.engines.searches.setup import search_on_arrays

_INCOMPLETE = "G must be a complete graph."
_MULTIGRAPH = Limit("a multigraph", "G", lambda G: G.is_multigraph())
_ASADPOUR = Limit("a directed graph without a `method`")
_OPEN_TOUR = Limit("`cycle=False` with a `method` that is not one of networkx's")
_UNNAMED = Limit("a `weight` that is not a string", "weight", lambda it: type(it) is not str)
_ITERATOR = Limit("an iterator as `nodes`", "nodes", lambda it: isinstance(it, Iterator))


@implements(
    declines=(
        *PATH_LENGTH.declines(),
        BOOLEAN_WEIGHT,
        HUGE_WEIGHTS,
        _MULTIGRAPH,
        MERGED_DIRECTIONS,
        TWO_ORDERS,
    )
)
def christofides(
    G: nx.Graph, weight: Hashable = "weight", tree: nx.Graph | None = None
) -> list[Node]:
    edges = EdgeTable(adjacency(G), loops=False)
    nodes, tails, heads, n = edges.nodes, edges.tails, edges.heads, len(edges.nodes)
    if 2 * len(edges) != n * (n - 1):
        raise nx.NetworkXError(_INCOMPLETE)
    weights = edges.weights(weight, PATH_LENGTH)

    branches: Iterable[tuple[Any, ...]]
    if tree is None:
        chosen = kruskal(n, tails, heads, weights.values.argsort(kind="stable"))
        chosen = chosen.take(tails.take(chosen).argsort(kind="stable"))
        ends = np.array([tails.take(chosen), heads.take(chosen)])
        odd = np.bincount(ends.ravel(), minlength=n) % 2 == 1
        branches = [(nodes[u], nodes[v]) for u, v in ends.T.tolist()]
    else:
        even = {node for node, degree in tree.degree if degree % 2 == 0}
        odd, branches = np.array([node not in even for node in nodes], bool), tree.edges
    kept = odd.take(tails) & odd.take(heads)
    matching = lightest_matching_of_edges(
        nodes, tails[kept], heads[kept], weights.values[kept], exact_range(weights)
    )

    eulerian = nx.MultiGraph()
    eulerian.add_edges_from([*branches, *matching])
    tour = list(dict.fromkeys(chain.from_iterable(eulerian_circuit(eulerian))))
    return [*tour, tour[0]]


@implements(declines=(*PATH_LENGTH.declines(), _MULTIGRAPH))
def greedy_tsp(G: nx.Graph, weight: Hashable = "weight", source: Node = None) -> list[Node]:
    nodes = list(G)
    rows, n = rows_of(nodes, sides_of(G, with_edges=True)[0]), len(nodes)
    if sum(map(len, rows)) - sum(map(contains, rows, nodes)) != n * (n - 1):
        raise nx.NetworkXError(_INCOMPLETE)
    if source is None:
        source = next(iter(G))
    if n == 2:  # networkx takes the first neighbor, even along a loop.
        return [source, next(G.neighbors(source)), source]
    index, unvisited = NodeIndex(nodes), set(nodes)
    unvisited.remove(source)
    reader = BatchWeightReader(PATH_LENGTH.reader(weight, False))
    symmetric, tour = not (G.is_directed() or is_view(G)), index.numbers(unvisited)
    nearest_neighbor_tour(index, rows, reader, symmetric, index.number(source), tour)
    return [source, *map(nodes.__getitem__, tour.tolist()), source]


def _networkx_methods() -> list[Callable[..., list[Node]]]:
    names = "christofides greedy_tsp simulated_annealing_tsp threshold_accepting_tsp asadpour_atsp"
    return [getattr(nx.approximation, name) for name in names.split()]


def _own_method(method: Callable[..., list[Node]] | None, G: nx.Graph) -> Callable[..., list[Node]]:
    """Our version of a method, where we have one."""
    if not G.is_directed() and method in (None, nx.approximation.christofides):
        return christofides
    if method is None:
        raise Declined(_ASADPOUR.reason)
    return greedy_tsp if method is nx.approximation.greedy_tsp else method


@implements(declines=(*UNUSUAL_LENGTHS, _UNNAMED, _ASADPOUR, _OPEN_TOUR, _ITERATOR))
def traveling_salesman_problem(
    G: nx.Graph,
    weight: str = "weight",
    nodes: Collection[Node] | None = None,
    cycle: bool = True,
    method: Callable[..., list[Node]] | None = None,
    **kwargs: Any,
) -> list[Node]:
    # Where networkx cuts a tour that repeats a node, or is not closed, is an accident of its code.
    if not (cycle or method is None or method in _networkx_methods()):
        raise Declined(_OPEN_TOUR.reason)
    solve = _own_method(method, G)
    graph = lengths_adjacency(G, weight)
    if graph.directed and not is_strongly_connected(G):
        raise nx.NetworkXError("G is not strongly connected")

    given = graph.nodes if nodes is None else list(nodes)
    last_given = {node: i for i, node in enumerate(given)}
    stops = list(last_given) if len(last_given) > 1 else []
    k = len(stops)
    require_memory(250 * k * k, f"the complete graph on {k:,} stops")
    graph.numbers(stops)  # A node that G lacks raises KeyError.
    search = search_on_arrays(graph)
    lengths = [list(map(search.run((stop,)).length_to, stops)) for stop in stops]
    if k and None in lengths[0]:
        raise KeyError(stops[lengths[0].index(None)])

    pairs = ~np.eye(k, dtype=bool)
    tails, heads = (pairs if graph.directed else np.triu(pairs)).nonzero()
    # The two directions may round differently, and networkx keeps the one that it meets last.
    last = list(last_given.values())
    column = [
        lengths[u][v] if graph.directed or last[u] > last[v] else lengths[v][u]
        for u, v in zip(tails.tolist(), heads.tolist(), strict=True)
    ]
    closure = nx.DiGraph() if graph.directed else nx.Graph()
    build_graph(closure, stops, tails, heads, edge_data={weight: column})

    legs, number = [], graph.topology.node_index.number
    for start, end in pairwise(solve(closure, weight=weight, **kwargs)):
        # A stop may be given as an equal object, such as NumPy's; a leg starts with the graph's.
        if (length := search.run((graph.nodes[number(start)],), target=end).length_to(end)) is None:
            raise KeyError(end)
        legs.append((length, search.path_to(end)))
    if not cycle:
        longest = max(range(len(legs)), key=lambda i: legs[i][0])
        legs = legs[longest + 1 :] + legs[:longest]
    return [node for _, path in legs for node in path[:-1]] + legs[-1][1][-1:]
