"""Searches without a cutoff or a target, which move to arrays once a graph has had a few.

A script that searches a whole city from node after node numbers the same nodes every time. So wide
searches are counted in the graph's cache, and when they have cost as much as a conversion, its
arrays are kept. Before each use, every node, neighbor and edge is compared with the graph's, and
weights are read anew, so no edit can go unseen. A source that was not shown to reach much of the
graph never uses the arrays, so a search in a small component stays local.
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
from nx_spatial.core.graph.cache import cache_entry
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.internals import is_view, successor_dict
from nx_spatial.core.registry import Declined
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import AdjacencyDict, Node
from nx_spatial.engines.searches.setup import arcs_read_by, new_search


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

    def arcs(self, adj: AdjacencyDict, reader: WeightReader | None) -> LazyCsr | None:
        """The arcs with their weights of this moment; None if `adj` differs or one is unusual."""
        node_index, csr, kinds = self.topology.node_index, self.topology.csr, None
        if not still_matches(
            adj, node_index.nodes, self.topology.rows, csr, self.labels, self.edges
        ):
            return None
        if reader is not None:
            edges, edge_of = self._distinct_edges
            try:
                weights, kinds = BatchWeightReader(reader).of_edges(edges)
            except Declined:  # The search may never get to that weight.
                return None
            if edge_of is not None:
                weights, kinds = weights.take(edge_of), kinds.take(edge_of)
            csr = csr.with_weight(weights)
        return LazyCsr.from_arrays(node_index, self.directed, [(csr, kinds, self.labels)])


def search_to_the_end(
    G: nx.Graph, sources: Collection[Node], reader: WeightReader | None
) -> PathSearch:
    """The finished search from some nodes of G."""
    adj = successor_dict(G)
    worthwhile = type(adj) is dict and len(adj) >= tuning.search_snapshot_nodes and not is_view(G)
    entry = cache_entry(G) if worthwhile else None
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
            snapshot = _Snapshot(G, *sources)
        entry.searches = snapshot, wide + 1
    return search


def _on_dicts(G: nx.Graph, sources: Collection[Node], reader: WeightReader | None) -> PathSearch:
    search = new_search(arcs_read_by(G, reader))
    return search.run(sources, most=len(G)) if reader is None else search.run(sources)
