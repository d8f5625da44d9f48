"""Greedy coloring, with each of networkx's strategies for the order of the nodes."""

from collections.abc import Callable, Iterable
from functools import partial
from heapq import heappop, heappush
from itertools import pairwise
from typing import Any

import networkx as nx
import numpy as np
from networkx.algorithms.coloring.greedy_coloring import STRATEGIES
from numpy.typing import NDArray

from _nx_spatial.bridge.degrees import row_degrees
from _nx_spatial.bridge.edges import items_at
from _nx_spatial.bridge.results import by_key
from _nx_spatial.graph.simple_graph import symmetrized, without_loops
from _nx_spatial.groups.coloring import (
    connected_order,
    first_fit,
    saturation_order,
    smallest_last_order,
)
from nx_spatial.compat.degrees import degrees_on, rows_on
from nx_spatial.compat.set_order import UNKNOWN_SETS, holes_allowed, require_known_sets
from nx_spatial.compat.versions import COLORING_TRAVERSES_SUBGRAPHS
from nx_spatial.core.graph.adjacency import Adjacency, adjacency
from nx_spatial.core.graph.internals import is_view
from nx_spatial.core.graph.views import has_two_orders
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.core.types import Indices, Node
from nx_spatial.engines.cliques import require_undirected

#: The nodes, by index or as the objects that become the keys of the result.
_Order = Indices | list[Node]

_OWN_STRATEGY = Limit("a strategy of your own")
_LOOPS = Limit("loops, with interchange")
_NOT_SIMPLE = Limit("smallest_last with directed edges, parallel edges, loops or reordered nodes")


def _has_loops(graph: Adjacency) -> bool:
    return without_loops(graph.csr) is not graph.csr


def _labels(graph: Adjacency) -> list[Node]:
    """The head of each arc, as its row names it."""
    return items_at(graph.topology.rows, graph.csr, np.arange(graph.csr.arcs, dtype=np.int32), True)


def _degrees(G: nx.Graph, graph: Adjacency) -> list[int]:
    if graph.directed:
        return degrees_on("in+out", G, graph.nodes)
    return row_degrees(graph.topology.rows, None, graph.topology.multigraph, graph.nodes)


def _largest_first(G: nx.Graph, graph: Adjacency) -> Indices:
    if graph.directed or graph.topology.multigraph or _has_loops(graph):
        falling: NDArray[Any] = -np.array(_degrees(G, graph))
    else:
        falling = graph.csr.start[:-1] - graph.csr.start[1:]
    if len(graph.nodes) > 1000 and falling.min() > -(2**15):  # NumPy sorts these by radix.
        falling = falling.astype(np.int16)
    return falling.argsort(kind="stable").astype(np.int32)


def _at_random(G: nx.Graph, graph: Adjacency) -> Indices:
    order = np.arange(len(graph.nodes), dtype=np.int32)
    stream_of(nx.utils.create_py_random_state(None)).shuffle(order)
    return order


def _by_saturation(G: nx.Graph, graph: Adjacency) -> Indices:
    return saturation_order(graph.csr, _largest_first(G, graph))


def _smallest_last(G: nx.Graph, graph: Adjacency) -> list[Node]:
    csr = graph.csr
    parallel = graph.topology.multigraph and sum(_degrees(G, graph)) != csr.arcs
    if graph.directed or parallel or _has_loops(graph) or has_two_orders(G):
        raise Declined(_NOT_SIMPLE.reason)
    return smallest_last_order(graph.topology.node_index, csr, _labels(graph))


def _searched(
    graph: Adjacency, labels: list[Node], roots: list[Node], depth_first: bool
) -> tuple[list[Node], Indices]:
    """The nodes in the order of a search from each root, and the entries of `connected_order`."""
    entries, names = connected_order(graph.csr, graph.numbers(roots), depth_first), labels + roots
    return [names[entry] for entry in entries.tolist()], entries


def _by_traversal(G: nx.Graph, graph: Adjacency, depth_first: bool = False) -> list[Node]:
    """Each component in the order of a search from the first node of its set."""
    require_undirected(G)
    labels = _labels(graph)
    nodes, entries = _searched(graph, labels, graph.nodes, False)
    bounds = [*(entries >= len(labels)).nonzero()[0].tolist(), len(nodes)]
    # Only in such a view can the rows of a component's subgraph have another order.
    if COLORING_TRAVERSES_SUBGRAPHS and is_view(G) and G.is_multigraph():
        order: list[Node] = []
        for first, end in pairwise(bounds):
            part = adjacency(G.subgraph(component := set(nodes[first:end])))
            order += _searched(part, _labels(part), [next(iter(component))], depth_first)[0]
        return order
    roots = [next(iter(set(nodes[first:end]))) for first, end in pairwise(bounds)]
    return _searched(graph, labels, roots, depth_first)[0]


def _by_independent_sets(G: nx.Graph, graph: Adjacency) -> list[Node]:
    """One independent set after another, each grown by the first free node of least degree."""
    require_known_sets()
    sides = [forward := graph.by_node(graph.topology.rows)]
    if graph.directed:
        sides.append(graph.by_node(rows_on("in", G, graph.nodes)))
    multigraph = graph.topology.multigraph

    def remove(nodes: Iterable[Node], degrees: dict[Node, int]) -> set[Node]:
        """Lower the degrees of the neighbors that have one, and return those."""
        lowered: set[Node] = set()
        for side in sides:
            for node in nodes:
                for neighbor, edge in side[node].items():
                    if neighbor in degrees:
                        degrees[neighbor] -= len(edge) if multigraph else 1
                        lowered.add(neighbor)
        return lowered

    def grow(chosen: set[Node], free: set[Node], degrees: dict[Node, int]) -> None:
        """Choose from `free`, which has no holes, until it is empty or has been rebuilt."""
        listed, spare = list(free), holes_allowed(free)
        rank = {node: i for i, node in enumerate(listed)}
        heap = sorted((degrees[node], i) for node, i in rank.items())
        while free and spare >= 0:
            if (node := listed[heappop(heap)[1]]) in free:
                chosen.add(node)
                covered = free.intersection([node, *forward[node]])
                free -= covered
                spare -= len(covered)
                for other in covered:
                    del degrees[other]
                for other in remove(covered, degrees):
                    heappush(heap, (degrees[other], rank[other]))

    order: list[Node] = []
    uncolored, degrees = set(graph.nodes), graph.by_node(_degrees(G, graph))
    while uncolored:
        free, chosen = set(G.subgraph(uncolored)), set[Node]()
        free_degrees = {node: degrees[node] for node in free}
        while free:
            grow(chosen, free, free_degrees)
        uncolored -= chosen
        remove(chosen, degrees)
        order += chosen
    return order


_ORDERS: dict[Any, Callable[[nx.Graph, Adjacency], _Order]] = {
    nx.coloring.strategy_largest_first: _largest_first,
    nx.coloring.strategy_random_sequential: _at_random,
    nx.coloring.strategy_smallest_last: _smallest_last,
    nx.coloring.strategy_independent_set: _by_independent_sets,
    nx.coloring.strategy_connected_sequential: _by_traversal,
    nx.coloring.strategy_connected_sequential_bfs: _by_traversal,
    nx.coloring.strategy_connected_sequential_dfs: partial(_by_traversal, depth_first=True),
    nx.coloring.strategy_saturation_largest_first: _by_saturation,
}


@implements(declines=(_OWN_STRATEGY, _LOOPS, _NOT_SIMPLE, UNKNOWN_SETS))
def greedy_color(
    G: nx.Graph, strategy: Any = "largest_first", interchange: bool = False
) -> dict[Node, int]:
    if not G:
        return {}
    strategy = STRATEGIES.get(strategy, strategy)
    if not callable(strategy):
        raise nx.NetworkXError(f"{strategy!r} is neither a function nor the name of a strategy.")
    if (arrange := _ORDERS.get(strategy)) is None:
        raise Declined(_OWN_STRATEGY.reason)
    if interchange and arrange in (_by_independent_sets, _by_saturation):
        raise nx.NetworkXPointlessConcept(f"{strategy.__name__} does not allow interchange.")
    graph = adjacency(G)
    if interchange and _has_loops(graph):
        raise Declined(_LOOPS.reason)
    order = arrange(G, graph)
    indices = graph.numbers(order) if isinstance(order, list) else order
    if interchange:
        undirected = symmetrized(graph.csr) if graph.directed else graph.csr
        return graph.by_node(first_fit(undirected, indices, True))
    keys = order if isinstance(order, list) else [graph.nodes[v] for v in order.tolist()]
    return by_key(keys, first_fit(graph.csr, indices, False).take(indices).tolist())
