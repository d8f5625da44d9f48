"""Edges that lie on no cycle, or on no triangle."""

from collections.abc import Hashable, Iterator
from itertools import chain, compress, starmap
from math import inf
from typing import Any

import networkx as nx

from _nx_spatial.bridge.lazy_csr import LazyCsr
from _nx_spatial.paths.dijkstra import Dijkstra
from _nx_spatial.structure.components import bridge_ends
from nx_spatial.core.graph.adjacency import adjacency, decline_one_sided_filter
from nx_spatial.core.graph.internals import dispatcher_of, successor_dict
from nx_spatial.core.graph.views import has_two_orders
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import Declined, implements
from nx_spatial.core.types import AdjacencyDict, Node
from nx_spatial.engines.searches.components import component_of
from nx_spatial.engines.searches.setup import require_node, search_on


def _component_at(G: nx.Graph, root: Node) -> nx.Graph:
    """The graph whose order of edges networkx follows when it is given a root."""
    require_node(G, root, "Root node {} is not in graph")
    if G.is_multigraph():
        simple = nx.Graph()
        simple.add_nodes_from(G.adj)
        simple.add_edges_from(G.edges())
        G = simple
    component = G.subgraph(component_of(G, root))
    return component.copy() if has_two_orders(component) else component


@implements(trusts_symmetry=True)
def bridges(G: nx.Graph, root: Node | None = None) -> Iterator[tuple[Node, Node]]:
    if root is not None:
        decline_one_sided_filter(G)
    graph = adjacency(G if root is None else _component_at(G, root), row_order=True)
    tails, heads = bridge_ends(graph.csr)
    found = list(zip(map(graph.nodes.__getitem__, tails), graph.heads(tails, heads), strict=True))
    if G.is_multigraph():
        adj = successor_dict(G)
        yield from ((u, v) for u, v in found if len(adj[u][v]) == 1)
    elif root is None:  # The caller may remove edges between results, and networkx then skips them.
        yield from compress(found, starmap(G.has_edge, found))
    else:
        yield from found


@implements()
def has_bridges(G: nx.Graph, root: Node | None = None) -> bool:
    return any(bridges(G, root))


def _on_no_triangle(G: nx.Graph) -> Iterator[tuple[Node, Node]]:
    adj, done = successor_dict(G), set()
    for u, row in adj.items():
        plain = type(row) is dict
        near = row.keys() if plain else set(iter(row))
        for v in list(row):  # The caller may add and remove edges between results.
            if v not in done and near.isdisjoint(adj[v].keys() if plain else adj[v]):
                yield u, v
                near = near if plain else set(iter(row))
        done.add(u)


class _WithoutEdge(dict[Node, Any]):
    """An adjacency with one edge left out."""

    def __init__(self, adj: AdjacencyDict, u: Node, v: Node) -> None:
        self.adj = adj
        for end, other in (u, v), (v, u):
            row = self[end] = dict(adj[end].items())
            row.pop(other, None)

    def __missing__(self, node: Node) -> Any:
        return self.adj[node]


def _unweighted_span(G: nx.Graph, u: Node, v: Node) -> Any:
    # A search keeps the rows that it has read, and G may change between results: so each is new.
    route = search_on(G).route(u, v, [], [v])
    return inf if route is None else route[0]


def _span_by_networkx(G: nx.Graph, u: Node, v: Node, weight: Hashable) -> Any:
    """The length of the shortest path that avoids an edge, whatever the types of the weights."""
    ends = {u, v}

    def length(tail: Node, head: Node, data: dict[Hashable, Any]) -> Any:
        return None if tail in ends and head in ends else data.get(weight, 1)

    try:
        return dispatcher_of("dijkstra_path_length").orig_func(G, u, v, length)
    except nx.NetworkXNoPath:
        return inf


def _with_lengths(G: nx.Graph, weight: Hashable) -> Iterator[tuple[Node, Node, Any]]:
    # Lengths are added up from u, as networkx adds them. Where the edge is a bridge, that search
    # covers all of u's side and can only find a negative weight; so once searches have cost as much
    # as reading every weight, they are read, and dead ends are found from both ends instead.
    reader = PATH_LENGTH.reader(weight, False)
    size, rows_read, nonnegative = 0, 0, None
    edges = _on_no_triangle(G)
    for u, v in edges:
        if nonnegative and _unweighted_span(G, u, v) == inf:
            yield u, v, inf
            continue
        without = _WithoutEdge(successor_dict(G), u, v)
        try:
            search = Dijkstra(LazyCsr.from_dicts((without, without), False, reader))
            search.run((u,), target=v)
            rows_read += search.rows_read
            if nonnegative is None and rows_read > (size := size or len(G)):
                weights = adjacency(G, weight).weights
                nonnegative = weights is not None and weights.smallest >= 0
        except Declined:
            break
        length = search.length_to(v)
        yield u, v, inf if length is None else length
    else:
        return
    for edge in chain([(u, v)], edges):
        yield *edge, _span_by_networkx(G, *edge, weight)


@implements(declines=PATH_LENGTH.declines(), trusts_symmetry=True)
def local_bridges(
    G: nx.Graph, with_span: bool = True, weight: Hashable = None
) -> Iterator[tuple[Any, ...]]:
    decline_one_sided_filter(G)
    if with_span is not True:
        return _on_no_triangle(G)
    if weight is None:
        return ((u, v, _unweighted_span(G, u, v)) for u, v in _on_no_triangle(G))
    return _with_lengths(G, weight)
