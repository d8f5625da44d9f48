"""Searches without a cutoff, which move to arrays once a graph has had a few.

A script that searches a whole city from node after node numbers the same nodes every time. So wide
searches are counted in the graph's cache, and when they have cost as much as a conversion, its
arrays are kept. Before each use, every node, neighbor and edge is compared with the graph's, and
weights are read anew, unless the interpreter vouches that none of the graph's dicts has changed. So
no edit can go unseen. A source that was not shown to reach much of the graph never uses the arrays,
so a search in a small component stays local.

Another script asks for the distance from one source to target after target. Once those searches
have cost as much as a complete one, that one is kept too, and answers while the arrays and their
weights hold. Only a far target repays a comparison; a near one is then searched for again.
"""

from collections.abc import Collection
from functools import cached_property
from itertools import chain
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from _nx_spatial.bridge.batch_weights import BatchWeightReader
from _nx_spatial.bridge.convert import still_matches
from _nx_spatial.bridge.lazy_csr import LazyCsr
from _nx_spatial.bridge.watching import Checkpoint, watch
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


class Snapshot:
    """A graph's arrays, the objects behind them, and the nodes that reach `hubs`."""

    def __init__(self, G: nx.Graph, *hubs: Node, reverse: bool = False) -> None:
        graph = adjacency(G, reverse=reverse, row_order=True)
        self.topology = topology = graph.topology
        self.directed = graph.directed
        by_arc = EdgeTable(graph, parallel=False, both_ways=True)
        self.labels, self.edges = by_arc.head_labels, by_arc.data
        self.wide: set[Node] = set()
        if hubs:
            inward = topology.csr.transposed() if self.directed else topology.csr
            arcs = LazyCsr.from_arrays(topology.node_index, self.directed, [(inward, None, None)])
            self.wide = set(new_search(arcs).run(hubs).nodes())
        self.watched = watch(chain(topology.rows, self.edges))
        #: The last arcs, the bytes of their weights, and when they were known to be the graph's.
        self._last: tuple[LazyCsr | None, bytes | None, Checkpoint | None] = None, None, None

    @cached_property
    def _distinct_edges(self) -> tuple[list[Any], NDArray[np.intp] | None]:
        """The edges, each once though two arcs share it, and each arc's index among them."""
        if self.directed:
            return self.edges, None
        addresses = np.fromiter(map(id, self.edges), np.uintp, len(self.edges))
        _, first_arcs, edge_of = np.unique(addresses, return_index=True, return_inverse=True)
        return list(map(self.edges.__getitem__, first_arcs.tolist())), edge_of

    def vouched_arcs(self, adj: AdjacencyDict, reader: WeightReader | None) -> LazyCsr | None:
        """The last `arcs`, if they are known to hold without a look at the graph."""
        arcs, _, checkpoint = self._last
        return arcs if checkpoint is not None and checkpoint.holds(adj, reader) else None

    def arcs(self, adj: AdjacencyDict, reader: WeightReader | None) -> LazyCsr | None:
        """The arcs of this moment, which stay one object while their weights are the same.

        It is None if `adj` differs from the snapshot, or if a weight is unusual or negative.
        """
        if (arcs := self.vouched_arcs(adj, reader)) is not None:
            return arcs
        topology, checkpoint = self.topology, Checkpoint(adj, reader)
        watched = self.watched and watch([adj])
        if not still_matches(
            adj, topology.node_index.nodes, topology.rows, topology.csr, self.labels, self.edges
        ):
            return None
        kinds: NDArray[Any] | None = None
        content: bytes | None = None
        if reader is not None:
            edges, edge_of = self._distinct_edges
            if watched and topology.multigraph:
                watched = watch(chain.from_iterable(map(dict.values, edges)))
            try:
                weights, kinds = BatchWeightReader(reader).of_edges(edges)
            except Declined:  # The search may never get to that weight.
                return None
            content = weights.tobytes() + kinds.tobytes()
        arcs, last_content, _ = self._last
        if arcs is None or content != last_content:
            csr = topology.csr
            if kinds is not None:
                if weights.min(initial=0) < 0:  # A search beyond its target could then go wrong.
                    return None
                if edge_of is not None:
                    weights, kinds = weights.take(edge_of), kinds.take(edge_of)
                csr = csr.with_weight(weights)
            side = csr, kinds, self.labels
            arcs = LazyCsr.from_arrays(topology.node_index, self.directed, [side])
        self._last = arcs, content, checkpoint if watched else None
        return arcs


class _Fan:
    """The consecutive searches from one source to single targets."""

    def __init__(self, source: Node) -> None:
        self.source = source
        self.rows_read = self.uses = 0
        #: The complete search, its snapshot and arcs, and the targets that repay a comparison.
        self.kept: tuple[PathSearch, Snapshot, LazyCsr, set[Node]] | None = None


def entry_of(G: nx.Graph, adj: AdjacencyDict) -> CacheEntry | None:
    """The entry of G's cache, if G is a graph whose arrays may be worth keeping."""
    worthwhile = type(adj) is dict and len(adj) >= tuning.search_snapshot_nodes and not is_view(G)
    return cache_entry(G) if worthwhile else None


def search_to_target(G: nx.Graph, source: Node, target: Node, reader: WeightReader) -> PathSearch:
    """Dijkstra's search from a node of G, up to the target or beyond. It may be shared."""
    adj = successor_dict(G)
    entry = entry_of(G, adj)
    if entry is None:
        return new_search(arcs_read_by(G, reader)).run((source,), target=target)

    last = entry.fan  # Another thread may replace it at any time.
    fan = last if last is not None and last.source is source else None
    if fan is not None and fan.kept is not None and target in adj:
        search, snapshot, arcs, far = fan.kept
        current = snapshot.arcs if target in far else snapshot.vouched_arcs
        if current(adj, reader) is arcs:
            fan.uses += 1
            return search
        if target in far:
            fan = last = entry.fan = None
    search = new_search(arcs_read_by(G, reader)).run((source,), target=target)
    if 4 * search.rows_read > len(adj):
        # It takes a second target to show the pattern, unless the last source has shown it.
        repeats = fan is not None or (last is not None and last.uses > 1)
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
        snapshot, _ = entry.searches = Snapshot(G, fan.source), 0
    if (arcs := snapshot.arcs(adj, reader)) is not None:
        search = new_search(arcs).run((fan.source,))
        fan.kept = search, snapshot, arcs, set(search.nodes()[len(adj) // 4 :])
    else:
        entry.searches = entry.fan = None


def search_to_the_end(
    G: nx.Graph, sources: Collection[Node], reader: WeightReader | None
) -> PathSearch:
    """The finished search from some nodes of G."""
    adj = successor_dict(G)
    entry = entry_of(G, adj)
    if entry is None:
        return _on_dicts(G, sources, reader)

    snapshot, wide = entry.searches or (None, 0)
    if snapshot is not None and not snapshot.wide.isdisjoint(sources):
        if (arcs := snapshot.arcs(adj, reader)) is not None:
            return new_search(arcs).run(sources, most=len(adj))
        snapshot, wide = entry.searches = None, 0
    search = _on_dicts(G, sources, reader)
    if snapshot is None and len(sources) == 1 and 2 * search.rows_read > len(adj):
        if wide + 1 == tuning.search_snapshot_after:
            snapshot = Snapshot(G, *sources)
        entry.searches = snapshot, wide + 1
    return search


def _on_dicts(G: nx.Graph, sources: Collection[Node], reader: WeightReader | None) -> PathSearch:
    search = new_search(arcs_read_by(G, reader))
    return search.run(sources, most=len(G)) if reader is None else search.run(sources)
