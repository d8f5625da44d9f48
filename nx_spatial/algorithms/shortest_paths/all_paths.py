"""Every shortest path between two nodes, where other functions give one."""

from collections.abc import Hashable, Iterator

import networkx as nx

from _nx_spatial.paths.dag_paths import DagPaths
from nx_spatial.compat.versions import ZERO_CYCLES_ALWAYS_REPEAT_PATHS
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.internals import dispatcher_of
from nx_spatial.core.graph.weights import ARC_LENGTH, PATH_LENGTH
from nx_spatial.core.registry import Declined, implements
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.setup import require_node, search_on
from nx_spatial.engines.searches.single_source import bellman_ford_past_loops

Paths = list[list[Node]]

_FEW_BYTES = 2**26


def _dag(G: nx.Graph, source: Node, weight: Hashable, method: str, target: Node = None) -> DagPaths:
    """The shortest-path DAG from a source. Without weights, it ends at the level of `target`."""
    if weight is None or method == "unweighted":
        weight = None
    elif method == "bellman-ford":
        found = bellman_ford_past_loops(G, source, weight, False)
        tails = found.predecessors() if len(G) > 1 else {source: []}
        return DagPaths(found.arcs, source, tails, ZERO_CYCLES_ALWAYS_REPEAT_PATHS)
    elif method != "dijkstra":
        raise ValueError(f"method not supported: {method}")
    require_node(G, source, "Source {} not in G")
    # A later edge may be negative, which is an error, so Dijkstra's search cannot end early.
    goal = target if weight is None and target in G else None
    search = search_on(G, weight).run((source,), target=goal, predecessors=True)
    return DagPaths(search.arcs, source, search, ZERO_CYCLES_ALWAYS_REPEAT_PATHS)


@implements(declines=PATH_LENGTH.declines())
def all_shortest_paths(
    G: nx.Graph, source: Node, target: Node, weight: Hashable = None, method: str = "dijkstra"
) -> Iterator[list[Node]]:
    return _paths_to(_dag(G, source, weight, method, target), target)


def _paths_to(dag: DagPaths, target: Node) -> Iterator[list[Node]]:
    if not dag.aim_at(target):
        raise nx.NetworkXNoPath(f"No path leads to {target}.")
    yield from dag


@implements(declines=PATH_LENGTH.declines())
def single_source_all_shortest_paths(
    G: nx.Graph, source: Node, weight: Hashable = None, method: str = "dijkstra"
) -> Iterator[tuple[Node, Paths]]:
    if weight is not None and source in G:
        search_on(G, weight).run((source,), -float("inf"))  # Declines unusual weights at hand.
    return _by_target(G, source, weight, method, False)


def _by_target(
    G: nx.Graph, source: Node, weight: Hashable, method: str, all_kept: bool
) -> Iterator[tuple[Node, Paths]]:
    """If the search meets an unusual weight, it is too late to decline, and networkx runs it."""
    try:
        dag = _dag(G, source, weight, method)
    except Declined:
        theirs = dispatcher_of("single_source_all_shortest_paths").orig_func
        yield from theirs(G, source, weight=weight, method=method)
        return
    size, ranks = dag.size(0, dag.reached), range(dag.reached)
    if all_kept:
        require_memory(size, "the shortest paths from one node")
    if all_kept or size < _FEW_BYTES:
        yield from map(dag.listed, ranks)
        return
    for rank in ranks:
        require_memory(dag.size(rank, rank + 1), "the shortest paths between two nodes")
        yield dag.listed(rank)


@implements(declines=PATH_LENGTH.declines())
def all_pairs_all_shortest_paths(
    G: nx.Graph, weight: Hashable = None, method: str = "dijkstra"
) -> Iterator[tuple[Node, dict[Node, Paths]]]:
    if weight is not None:
        adjacency(G, weight, ARC_LENGTH)  # This declines unusual weights before the first result.

    def from_node(source: Node) -> tuple[Node, dict[Node, Paths]]:
        with collector_paused():
            return source, dict(_by_target(G, source, weight, method, True))

    def results() -> Iterator[tuple[Node, dict[Node, Paths]]]:
        yield from map(from_node, G)

    return results()
