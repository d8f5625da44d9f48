"""Weighted routes, searched from both ends, which move to arrays once a graph has had many.

A route reads only part of the graph, so comparing arrays with the whole graph would cost more than
it saves. They are used only while the interpreter vouches that none of the graph's dicts has
changed. Otherwise routes read the dicts, until they have read enough to repay another comparison.
"""

from typing import Any

import networkx as nx

from _nx_spatial.bridge.lazy_csr import LazyCsr
from _nx_spatial.bridge.watching import watch
from _nx_spatial.bridge.weights import WeightReader
from _nx_spatial.paths.path_search import PathSearch
from nx_spatial.core.graph.internals import predecessor_dict, successor_dict
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import AdjacencyDict, Node
from nx_spatial.engines.searches.repeated import Snapshot, entry_of
from nx_spatial.engines.searches.setup import arcs_read_by, new_search

_CAN_WATCH = watch(())


def _sides(G: nx.Graph) -> list[AdjacencyDict]:
    return [successor_dict(G), predecessor_dict(G)][: 1 + G.is_directed()]


class _Arrays:
    """The arcs of each side of a graph at one moment, and the searches on them that are free."""

    def __init__(self, snapshots: list[Snapshot], sides: list[Any]) -> None:
        self.snapshots, self.sides = snapshots, sides
        self.arcs: LazyCsr = sides[0].with_backward(sides[-1])
        #: Setting a search up takes time linear in the nodes, and using it again does not.
        self.idle: list[PathSearch] = []

    def hold(self, G: nx.Graph, reader: WeightReader) -> bool:
        for snapshot, arcs, adj in zip(self.snapshots, self.sides, _sides(G), strict=True):
            if snapshot.vouched_arcs(adj, reader) is not arcs:
                return False
        return True

    def route(self, source: Node, target: Node) -> tuple[Any, list[Node]] | None:
        try:
            search = self.idle.pop()
        except IndexError:
            search = new_search(self.arcs)
        found = search.route(source, target)
        self.idle.append(search)
        return found


class _Routes:
    """The rows and arcs that routes have read from a graph's dicts, and what that has paid for."""

    arrays: _Arrays | None = None
    read = size = failures = 0

    def count(self, G: nx.Graph, reader: WeightReader, read: int) -> None:
        self.read += read
        adj, passes = successor_dict(G), tuning.search_snapshot_after << self.failures
        if self.read < passes * max(self.size, len(adj)):
            return
        self.size = (len(adj) + sum(map(len, adj.values()))) * (1 + G.is_directed())
        if self.read >= passes * self.size:
            self.read = 0
            self._renew(G, reader)

    def _renew(self, G: nx.Graph, reader: WeightReader) -> None:
        """Make the arrays, or check them again. Each failure doubles the wait for the next try."""
        adjacencies, last, self.arrays = _sides(G), self.arrays, None
        if last is None:
            snapshots = [Snapshot(G, reverse=bool(side)) for side in range(len(adjacencies))]
        else:
            snapshots = last.snapshots
        sides = [each.arcs(adj, reader) for each, adj in zip(snapshots, adjacencies, strict=True)]
        if None not in sides and (arrays := _Arrays(snapshots, sides)).hold(G, reader):
            self.arrays = arrays
        else:
            self.failures += 1


def weighted_route(
    G: nx.Graph, source: Node, target: Node, reader: WeightReader
) -> tuple[Any, list[Node]] | None:
    """``(length, path)`` between two different nodes of G, or None if there is no path."""
    entry = entry_of(G, successor_dict(G)) if _CAN_WATCH else None
    routes = None if entry is None else entry.routes
    if routes is not None and (arrays := routes.arrays) is not None and arrays.hold(G, reader):
        return arrays.route(source, target)
    search = new_search(arcs_read_by(G, reader))
    found = search.route(source, target)
    if entry is not None:
        routes = entry.routes = routes or _Routes()
        routes.count(G, reader, search.rows_read + search.arcs.arcs_read)
    return found
