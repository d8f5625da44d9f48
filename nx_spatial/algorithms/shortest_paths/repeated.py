"""Searches without a cutoff or a target, which move to arrays once a graph has had a few.

A script that searches a whole city from node after node numbers the same nodes every time. So wide
searches are counted in the graph's cache, and when they have cost as much as a conversion, its
topology is kept. Weights are still read on each call. A source that was not shown to reach much of
the graph never uses the arrays, so a search in a small component stays local.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from itertools import chain, count

import networkx as nx
import numpy as np

from _nx_spatial.arcs import Arcs
from _nx_spatial.csr import Csr
from _nx_spatial.search import Search
from _nx_spatial.weigher import Weigher
from _nx_spatial.weights import WeightReader
from nx_spatial.algorithms.shortest_paths.searching import arcs_read_by
from nx_spatial.core.adjacency import adjacency
from nx_spatial.core.cache import slot_of
from nx_spatial.core.internals import is_view, successor_dict
from nx_spatial.core.registry import Declined
from nx_spatial.core.types import Indices, Node

_FEWEST_NODES = 200
_WIDE_SEARCHES_ON_DICTS = 3


class _Kept:
    """A graph's topology, and the nodes that reach `hub`, from which a search was wide."""

    def __init__(self, G: nx.Graph, hub: Node) -> None:
        self.topology = topology = adjacency(G).topology
        self.directed = G.is_directed()
        self.labels = list(chain.from_iterable(topology.rows))
        inward = topology.derived(Csr.transposed) if self.directed else topology.csr
        arcs = Arcs.from_arrays(topology.numbering, self.directed, [(inward, None, None)])
        self.wide = set(Search(arcs).run((hub,)).nodes())

    @cached_property
    def edge_of(self) -> Indices:
        """A number for each arc's edge, counted as they appear. Undirected arcs share theirs."""
        if self.directed:
            return np.arange(len(self.labels), dtype=np.int32)
        # By identity, unlike `edge_numbers`: a search on dicts reads each end's own attributes.
        edges = chain.from_iterable(map(dict.values, self.topology.rows))
        number: defaultdict[int, int] = defaultdict(count().__next__)
        return np.fromiter(map(number.__getitem__, map(id, edges)), np.int32, len(self.labels))

    def arcs(self, reader: WeightReader | None) -> Arcs | None:
        """The arcs with their weights of this moment; None if they cannot be had."""
        csr, kinds = self.topology.csr, None
        if reader is not None:
            try:
                read = Weigher(reader).of_rows(self.topology.rows, self.labels, self.edge_of)
            except Declined:  # The search may never get to that weight.
                return None
            if read is None:
                return None
            csr, kinds = csr.with_weight(read[0]), read[1]
        return Arcs.from_arrays(self.topology.numbering, self.directed, [(csr, kinds, self.labels)])


def search_to_the_end(
    G: nx.Graph, sources: Collection[Node], reader: WeightReader | None
) -> Search:
    """The finished search from some nodes of G."""
    adj = successor_dict(G)
    worthwhile = type(adj) is dict and len(adj) >= _FEWEST_NODES and not is_view(G)
    slot = slot_of(G) if worthwhile else None
    if slot is None:
        return _on_dicts(G, sources, reader)

    notes = vars(slot)
    kept, wide = notes.get("searches", (None, 0))
    if kept is not None and not kept.wide.isdisjoint(sources):
        if adjacency(G).topology is kept.topology and (arcs := kept.arcs(reader)) is not None:
            return Search(arcs).run(sources, most=len(adj))
        kept, wide = notes["searches"] = None, 0
    search = _on_dicts(G, sources, reader)
    if kept is None and len(sources) == 1 and 2 * search.rows_read > len(adj):
        if wide + 1 == _WIDE_SEARCHES_ON_DICTS:
            kept = _Kept(G, *sources)
        notes["searches"] = kept, wide + 1
    return search


def _on_dicts(G: nx.Graph, sources: Collection[Node], reader: WeightReader | None) -> Search:
    search = Search(arcs_read_by(G, reader))
    return search.run(sources, most=len(G)) if reader is None else search.run(sources)
