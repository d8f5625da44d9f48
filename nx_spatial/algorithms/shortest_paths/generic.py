"""The entry points that pick a path function by their arguments."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import networkx as nx

from _nx_spatial.paths.dijkstra import Search
from nx_spatial.algorithms.shortest_paths import bellman_ford, unweighted, weighted
from nx_spatial.core.registry import implements, unusual_weights
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.setup import require_node


class _Method(NamedTuple):
    """A method's search from one end, and its functions for paths and for lengths."""

    search: Callable[[nx.Graph, Node, Hashable, bool], Any]
    one_pair: tuple[Callable[..., Any], Callable[..., Any]]
    all_pairs: tuple[Callable[..., Any], Callable[..., Any]]


def _breadth_first(G: nx.Graph, end: Node, _: Hashable, backward: bool) -> Search:
    require_node(G, end, "Source {} is not in G")
    return unweighted.breadth_first(G, end, backward=backward)


_UNWEIGHTED = _Method(
    _breadth_first,
    (
        unweighted.bidirectional_shortest_path,
        lambda *query: len(unweighted.bidirectional_shortest_path(*query)) - 1,
    ),
    (unweighted.all_pairs_shortest_path, unweighted.all_pairs_shortest_path_length),
)
_WEIGHTED = {
    "dijkstra": _Method(
        lambda G, end, weight, backward: weighted.dijkstra(G, {end}, weight, backward=backward),
        (lambda *query: weighted.bidirectional_dijkstra(*query)[1], weighted.dijkstra_path_length),
        (weighted.all_pairs_dijkstra_path, weighted.all_pairs_dijkstra_path_length),
    ),
    "bellman-ford": _Method(
        bellman_ford.bellman_ford,
        (bellman_ford.bellman_ford_path, bellman_ford.bellman_ford_path_length),
        (bellman_ford.all_pairs_bellman_ford_path, bellman_ford.all_pairs_bellman_ford_path_length),
    ),
}
_NAMES = tuple(_WEIGHTED)


def _answer(
    G: nx.Graph, source: Node, target: Node, weight: Hashable, name: str, lengths: bool
) -> Any:
    if name not in _NAMES:
        raise ValueError(f"method not supported: {name}")
    method = _UNWEIGHTED if weight is None else _WEIGHTED[name]
    if source is not None and target is not None:
        function = method.one_pair[lengths]
        return (
            function(G, source, target) if weight is None else function(G, source, target, weight)
        )
    if source is None and target is None:
        function = method.all_pairs[lengths]
        return function(G) if weight is None else function(G, weight=weight)
    backward = source is None
    search = method.search(G, target if backward else source, weight, backward)
    return search.lengths() if lengths else search.paths(toward_source=backward)


@implements(declines=unusual_weights())
def shortest_path(
    G: nx.Graph,
    source: Node = None,
    target: Node = None,
    weight: Hashable = None,
    method: str = "dijkstra",
) -> Any:
    return _answer(G, source, target, weight, method, False)


@implements(declines=unusual_weights())
def shortest_path_length(
    G: nx.Graph,
    source: Node = None,
    target: Node = None,
    weight: Hashable = None,
    method: str = "dijkstra",
) -> Any:
    return _answer(G, source, target, weight, method, True)


@implements()
def has_path(G: nx.Graph, source: Node, target: Node) -> bool:
    if source is None or target is None:  # As in `shortest_path`, None stands for every node.
        shortest_path_length(G, source, target)
        return True
    return unweighted.fewest_edges(G, source, target) is not None
