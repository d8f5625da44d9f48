"""Simple paths: all of them, or in order of length by Yen's algorithm (1971)."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count
from typing import Any

import networkx as nx

from _nx_spatial.bridge.lazy_csr import LazyCsr
from _nx_spatial.paths.dijkstra import Dijkstra
from _nx_spatial.paths.path_search import PathSearch
from _nx_spatial.paths.simple_paths import SimplePaths
from nx_spatial.core.graph.adjacency import decline_one_sided_filter
from nx_spatial.core.graph.internals import (
    may_hide_one_end,
    merges_directions,
    spur_search,
    successor_dict,
)
from nx_spatial.core.graph.views import sides_of
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import Declined, implements
from nx_spatial.core.types import AdjacencyDict, Node, Row
from nx_spatial.engines.searches.setup import levels_of, require_node, search_on
from nx_spatial.engines.searches.stepwise import missing_node

#: The paths given so far, merged where they start alike: ``{next node: what follows it}``.
PathTrie = dict[Node, "PathTrie"]

_ANY_LENGTH = 2**30


@implements()
def all_simple_paths(
    G: nx.Graph, source: Node, target: Any, cutoff: Any = None
) -> Iterator[list[Node]]:
    return _simple_paths(G, source, target, cutoff, False)


@implements()
def all_simple_edge_paths(
    G: nx.Graph, source: Node, target: Any, cutoff: Any = None
) -> Iterator[list[tuple[Any, ...]]]:
    return _simple_paths(G, source, target, cutoff, True)


def _simple_paths(
    G: nx.Graph, source: Node, target: Any, cutoff: Any, as_edges: bool
) -> Iterator[list[Any]]:
    require_node(G, source, "source node {} not in graph")
    try:
        targets = {target} if target in G else set(target)
    except TypeError as error:
        raise nx.NodeNotFound(f"target node {target} not in graph") from error
    if cutoff is not None and not cutoff >= 0:
        return
    limit = len(G) - 1 if cutoff is None else int(min(levels_of(cutoff), _ANY_LENGTH))
    sides = sides_of(G, with_edges=False)
    yield from SimplePaths(
        LazyCsr.from_dicts(sides, False, None),
        successor_dict(G),
        None if may_hide_one_end(G) else sides[1],
        missing_node,
        source,
        targets,
        limit,
        G.is_multigraph(),
        as_edges,
    )


@implements(declines=PATH_LENGTH.declines(), trusts_symmetry=True)
def shortest_simple_paths(
    G: nx.Graph, source: Node, target: Node, weight: Hashable = None
) -> Iterator[list[Node]]:
    decline_one_sided_filter(G)
    if weight is not None and source in G:
        search_on(G, weight).run((source,), -float("inf"))  # Declines unusual weights at hand.
    return _by_length(G, source, target, weight)


class _IncomingRows(dict[Node, Row]):
    """Each node's edges as its neighbors see them."""

    def __init__(self, adj: AdjacencyDict) -> None:
        self.adj = adj

    def __missing__(self, node: Node) -> Row:
        return {neighbor: self.adj[neighbor][node] for neighbor in self.adj[node]}


def _search(G: nx.Graph, weight: Hashable) -> PathSearch:
    """Both frontiers weigh an edge from the end nearer the source.

    That matters in the undirected view of a directed graph, where each end has its own weight.
    """
    if weight is None or G.is_directed() or not merges_directions(G):
        return search_on(G, weight)
    adj = successor_dict(G)
    return Dijkstra(
        LazyCsr.from_dicts(
            (sides_of(G)[0], _IncomingRows(adj)),
            True,
            PATH_LENGTH.reader(weight, G.is_multigraph()),
        )
    )


class _SpurSearch:
    """Finds routes to one target, in G as it is between two results.

    From the first search that meets an unusual weight or a removed node, networkx runs them.
    """

    def __init__(self, G: nx.Graph, target: Node, weight: Hashable) -> None:
        self.G, self.target, self.weight = G, target, weight
        self.search = _search(G, weight) if target in G else None

    def route(
        self, source: Node, avoided: list[Node], cut: list[Node]
    ) -> tuple[Any, list[Node]] | None:
        """The length and nodes of a shortest path that does not start toward `cut`, or None."""
        if source == self.target:
            return None if source in avoided else (0, [source])
        if self.search is not None and source in self.G:
            with suppress(Declined):
                return self.search.route(source, self.target, avoided, cut)
        self.search = None
        with suppress(nx.NetworkXNoPath):
            return spur_search(self.weight is not None)(
                self.G,
                source,
                self.target,
                weight=self.weight,
                ignore_nodes=set(avoided),
                ignore_edges={(source, node) for node in cut},
            )
        return None


def _by_length(G: nx.Graph, source: Node, target: Node, weight: Hashable) -> Iterator[list[Node]]:
    require_node(G, source, "source node {} not in graph")
    require_node(G, target, "target node {} not in graph")
    first = _SpurSearch(G, target, weight).route(source, [], [])
    if first is None:
        raise nx.NetworkXNoPath(f"No path between {source} and {target}.")

    age = count()
    candidates = [(first[0], next(age), tuple(first[1]))]
    waiting = {candidates[0][2]}
    given: PathTrie = {}
    while candidates:
        path = heappop(candidates)[2]
        waiting.remove(path)
        yield list(path)
        for length, candidate in _spur_paths(G, path, target, weight, given):
            if candidate not in waiting:
                waiting.add(candidate)
                heappush(candidates, (length, next(age), candidate))


def _spur_paths(
    G: nx.Graph, path: tuple[Node, ...], target: Node, weight: Hashable, given: PathTrie
) -> Iterator[tuple[Any, tuple[Node, ...]]]:
    """For each node of the path, the shortest new path that leaves it there. Extends `given`.

    The caller may have edited G since the last path, so nothing read before is used.
    """
    search = _SpurSearch(G, target, weight)
    weights = []
    for index, node in enumerate(path[:-1]):
        following = given.setdefault(path[index + 1], {})
        if index and weight is not None:
            weights.append(G.get_edge_data(path[index - 1], node).get(weight, 1))
        so_far = index + 1 if weight is None else sum(weights)
        found = search.route(node, list(path[:index]), list(given))
        given = following
        if found is not None:
            yield so_far + found[0], (*path[:index], *found[1])
