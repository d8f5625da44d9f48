"""Searches without a cutoff, which move to arrays once a graph has had a few.

A script that searches a whole city from node after node numbers the same nodes every time. So wide
searches are counted in the graph's cache, and when they have cost as much as a conversion, its
arrays are kept. Before each use, every node, neighbor and edge is compared with the graph's, and
weights are read anew, so no edit can go unseen. A source that was not shown to reach much of the
graph never uses the arrays, so a search in a small component stays local.

Another script asks for the distance from one source to target after target. Once those searches
have cost as much as a complete one, that one is kept too. It answers for a far target if the same
comparison finds the graph and all its weights unchanged. A near target is searched for again.
"""

from collections.abc import Collection
from functools import cached_property
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from _nx_spatial.bridge.batch_weights import BatchWeightReader
from _nx_spatial.bridge.convert import still_matches
from _nx_spatial.bridge.lazy_csr import LazyCsr
from _nx_spatial.bridge.weights import WeightReader
from _nx_spatial.paths.path_search import PathSearch
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.cache import CacheEntry, cache_entry
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.internals import is_view, successor_dict
from nx_spatial.core.registry import Declined
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import AdjacencyDict, Node
from nx_spatial.engines.searches.setup import arcs_read_by, new_search

#: The weights of the distinct edges and their kinds, or nothing in a search without weights.
_Reading = tuple[NDArray[Any], ...]


class _Snapshot:
    """A graph's arrays, the objects behind them, and the nodes that reach `hub`."""

    def __init__(self, G: nx.Graph, hub: Node) -> None:
        graph = adjacency(G, row_order=True)
        self.topology = topology = graph.topology
        self.directed = graph.directed
        by_arc = EdgeTable(graph, parallel=False, both_ways=True)
        self.labels, self.edges = by_arc.head_labels, by_arc.data
        inward = topology.csr.transposed() if self.directed else topology.csr
        arcs = LazyCsr.from_arrays(topology.node_index, self.directed, [(inward, None, None)])
        self.wide = set(new_search(arcs).run((hub,)).nodes())

    @cached_property
    def _distinct_edges(self) -> tuple[list[Any], NDArray[np.intp] | None]:
        """The edges, each once though two arcs share it, and each arc's index among them."""
        if self.directed:
            return self.edges, None
        addresses = np.fromiter(map(id, self.edges), np.uintp, len(self.edges))
        _, first_arcs, edge_of = np.unique(addresses, return_index=True, return_inverse=True)
        return list(map(self.edges.__getitem__, first_arcs.tolist())), edge_of

    def read(self, adj: AdjacencyDict, reader: WeightReader | None) -> _Reading | None:
        """The weights of this moment; None if `adj` differs or a weight is unusual."""
        topology = self.topology
        if not still_matches(
            adj, topology.node_index.nodes, topology.rows, topology.csr, self.labels, self.edges
        ):
            return None
        if reader is None:
            return ()
        try:
            return BatchWeightReader(reader).of_edges(self._distinct_edges[0])
        except Declined:  # The search may never get to that weight.
            return None

    def search(self, reading: _Reading) -> PathSearch:
        """A new search on the arrays, with those weights."""
        csr, kinds = self.topology.csr, None
        if reading:
            weights, kinds = reading
            if (edge_of := self._distinct_edges[1]) is not None:
                weights, kinds = weights.take(edge_of), kinds.take(edge_of)
            csr = csr.with_weight(weights)
        sides = [(csr, kinds, self.labels)]
        return new_search(LazyCsr.from_arrays(self.topology.node_index, self.directed, sides))


class _Fan:
    """The consecutive searches from one source to single targets."""

    def __init__(self, source: Node) -> None:
        self.source = source
        self.rows_read = self.uses = 0
        #: The complete search, its snapshot, the bytes of its weights, and the targets it serves.
        self.kept: tuple[PathSearch, _Snapshot, bytes, set[Node]] | None = None


def _bytes_of(reading: _Reading) -> bytes:
    weights, kinds = reading
    return weights.tobytes() + kinds.tobytes()


def _entry_of(G: nx.Graph, adj: AdjacencyDict) -> CacheEntry | None:
    worthwhile = type(adj) is dict and len(adj) >= tuning.search_snapshot_nodes and not is_view(G)
    return cache_entry(G) if worthwhile else None


def search_to_target(G: nx.Graph, source: Node, target: Node, reader: WeightReader) -> PathSearch:
    """Dijkstra's search from a node of G, up to the target or beyond. It may be shared."""
    adj = successor_dict(G)
    entry = _entry_of(G, adj)
    if entry is None:
        return new_search(arcs_read_by(G, reader)).run((source,), target=target)

    fan = entry.fan if entry.fan is not None and entry.fan.source is source else None
    if fan is not None and fan.kept is not None and target in fan.kept[3]:
        search, snapshot, weights, _ = fan.kept
        if (reading := snapshot.read(adj, reader)) and weights == _bytes_of(reading):
            fan.uses += 1
            return search
        fan = entry.fan = None
    search = new_search(arcs_read_by(G, reader)).run((source,), target=target)
    if 4 * search.rows_read > len(adj):
        # It takes a second target to show the pattern, unless the last source has shown it.
        repeats = fan is not None or (entry.fan is not None and entry.fan.uses > 1)
        fan = entry.fan = fan or _Fan(source)
        fan.rows_read += search.rows_read
        if repeats and fan.kept is None:
            _complete(G, entry, fan, reader)
    return search


def _complete(G: nx.Graph, entry: CacheEntry, fan: _Fan, reader: WeightReader) -> None:
    """Keep the complete search, if the searches so far have repaid the arrays that it needs."""
    adj, (snapshot, _) = successor_dict(G), entry.searches or (None, 0)
    if snapshot is None:
        if fan.rows_read < tuning.search_snapshot_after * len(adj):
            return
        snapshot, _ = entry.searches = _Snapshot(G, fan.source), 0
    reading = snapshot.read(adj, reader)
    # With a negative weight, searching on could change a distance or raise an error.
    if reading and reading[0].min(initial=0) >= 0:
        search = snapshot.search(reading).run((fan.source,))
        far = set(search.nodes()[len(adj) // 4 :])
        fan.kept = search, snapshot, _bytes_of(reading), far
    else:
        entry.searches = entry.fan = None


def search_to_the_end(
    G: nx.Graph, sources: Collection[Node], reader: WeightReader | None
) -> PathSearch:
    """The finished search from some nodes of G."""
    adj = successor_dict(G)
    entry = _entry_of(G, adj)
    if entry is None:
        return _on_dicts(G, sources, reader)

    snapshot, wide = entry.searches or (None, 0)
    if snapshot is not None and not snapshot.wide.isdisjoint(sources):
        if (reading := snapshot.read(adj, reader)) is not None:
            return snapshot.search(reading).run(sources, most=len(adj))
        snapshot, wide = entry.searches = None, 0
    search = _on_dicts(G, sources, reader)
    if snapshot is None and len(sources) == 1 and 2 * search.rows_read > len(adj):
        if wide + 1 == tuning.search_snapshot_after:
            snapshot = _Snapshot(G, *sources)
        entry.searches = snapshot, wide + 1
    return search


def _on_dicts(G: nx.Graph, sources: Collection[Node], reader: WeightReader | None) -> PathSearch:
    search = new_search(arcs_read_by(G, reader))
    return search.run(sources, most=len(G)) if reader is None else search.run(sources)
