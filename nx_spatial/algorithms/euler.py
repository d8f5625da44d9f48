"""Eulerian circuits and paths."""

from collections.abc import Hashable, Iterator
from itertools import pairwise
from typing import Any

import networkx as nx

from _nx_spatial.cycles.hierholzer import trail, unbalanced_nodes
from nx_spatial.core.graph.adjacency import adjacency, decline_one_sided_filter
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.views import sides_of
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.components import is_connected
from nx_spatial.engines.searches.stepwise import missing_node

_UNKNOWN_SOURCE = Limit("a source that is not in the graph")


def _unbalanced(G: nx.Graph, most: int) -> dict[Node, int]:
    multigraph = G.is_multigraph()
    forward, backward = sides_of(G, with_edges=multigraph)
    return unbalanced_nodes(G, forward, backward if G.is_directed() else None, multigraph, most)


def _is_connected(G: nx.Graph) -> bool:
    """Where the degrees balance, a weakly connected digraph is strongly connected."""
    return is_connected(G, both_ways=G.is_directed())


def _path_ends(G: nx.Graph, source: Node) -> dict[Node, int] | None:
    """The unbalanced nodes if an Eulerian path can start at `source`, or anywhere; else None."""
    ends = _unbalanced(G, 3)
    if not ends and _is_connected(G):
        return ends
    if source is not None:
        G.adj[source]  # This raises for a node that G lacks.
        if G.is_directed():
            if ends.get(source) != 1:
                return None
        elif source not in ends:
            return None
    if len(ends) == 2 and all(abs(surplus) == 1 for surplus in ends.values()) and _is_connected(G):
        return ends
    return None


@implements()
def is_eulerian(G: nx.Graph) -> bool:
    return not _unbalanced(G, 1) and _is_connected(G)


@implements()
def is_semieulerian(G: nx.Graph) -> bool:
    return bool(_path_ends(G, None))


@implements()
def has_eulerian_path(G: nx.Graph, source: Node = None) -> bool:
    return _path_ends(G, source) is not None


@implements(declines=(_UNKNOWN_SOURCE,), trusts_symmetry=True)
def eulerian_circuit(
    G: nx.Graph, source: Node = None, keys: bool = False
) -> Iterator[tuple[Any, ...]]:
    _decline_unusual(G, source)

    def edges() -> Iterator[tuple[Any, ...]]:
        if not is_eulerian(G):
            raise nx.NetworkXError("G has no Eulerian circuit.")
        yield from _edges(*_trail_to(G, source, keys))

    return edges()


@implements(declines=(_UNKNOWN_SOURCE,), trusts_symmetry=True)
def eulerian_path(
    G: nx.Graph, source: Node = None, keys: bool = False
) -> Iterator[tuple[Any, ...]]:
    _decline_unusual(G, source)

    def edges() -> Iterator[tuple[Any, ...]]:
        ends = _path_ends(G, source)
        if ends is None:
            start = "" if source is None else f" from {source}"
            raise nx.NetworkXError(f"G has no Eulerian path{start}.")
        if G.is_directed():
            yield from _edges(*_trail_to(G, min(ends, key=ends.__getitem__, default=source), keys))
        else:
            nodes, taken = _trail_to(G, next(iter(ends), None) if source is None else source, keys)
            yield from _edges(nodes[::-1], taken[::-1])

    return edges()


def _decline_unusual(G: nx.Graph, source: Node) -> None:
    if source is not None and source not in G:
        raise Declined(_UNKNOWN_SOURCE.reason)
    decline_one_sided_filter(G)


def _trail_to(G: nx.Graph, end: Node, keys: bool) -> tuple[list[Node], list[Hashable]]:
    """The nodes of an Eulerian trail to `end`, by default G's first node, and perhaps its keys."""
    if end is None:
        end = next(iter(G))
    elif end not in G:
        raise missing_node(end)
    graph = adjacency(G, row_order=True)
    table, index = EdgeTable(graph), graph.topology.node_index.number(end)
    return trail(table, graph.directed, end, index, table.keys if keys else None)


def _edges(nodes: list[Node], keys: list[Hashable]) -> Iterator[tuple[Any, ...]]:
    return zip(nodes, nodes[1:], keys, strict=False) if keys else pairwise(nodes)
