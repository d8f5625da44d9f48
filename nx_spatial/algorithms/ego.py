"""The neighborhood of a node, as a graph."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any

import networkx as nx

from _nx_spatial.bridge.lazy_csr import LazyCsr
from nx_spatial.core.graph.adjacency import decline_one_sided_filter
from nx_spatial.core.graph.copying import subgraph_copy
from nx_spatial.core.graph.internals import predecessor_dict, successor_dict
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node, Row
from nx_spatial.engines.searches.setup import (
    UNUSUAL_CUTOFF,
    arcs_of,
    levels_of,
    limit_of,
    new_search,
    require_node,
)


@implements(declines=(*PATH_LENGTH.declines("distance"), UNUSUAL_CUTOFF), trusts_symmetry=True)
def ego_graph(
    G: nx.Graph,
    n: Node,
    radius: Any = 1,
    center: bool = True,
    undirected: bool = False,
    distance: Hashable = None,
) -> nx.Graph:
    decline_one_sided_filter(G)
    if distance is None:
        require_node(G, n, "Source {} is not in G")
        limit = levels_of(radius)
    else:
        hash(n)
        require_node(G, n, "Node {} not found in graph")
        limit = limit_of(radius)
    if undirected:
        rows = _UndirectedRows(G)
        reader = None if distance is None else PATH_LENGTH.reader(distance, G.is_multigraph())
        arcs = LazyCsr.from_dicts((rows, rows), False, reader)
    else:
        arcs = arcs_of(G, distance)
    ego = subgraph_copy(G, new_search(arcs).run((n,), limit).nodes())
    if not center:
        ego.remove_node(n)
    return ego


class _UndirectedRows(Mapping[Node, Row]):
    """The rows that ``G.to_undirected()`` would have, in its order, each made when asked for."""

    def __init__(self, G: nx.Graph) -> None:
        self._forward, self._backward = successor_dict(G), predecessor_dict(G)
        self._multigraph = G.is_multigraph()
        self._nodes = list(self._forward)
        self._index = {node: index for index, node in enumerate(self._nodes)}

    def __iter__(self) -> Iterator[Node]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)

    def __getitem__(self, node: Node) -> Row:
        # Edges are added tail by tail, and a later one's attributes overwrite an earlier one's.
        here = self._index[node]
        row: Row = {}
        for index in sorted({here, *map(self._index.__getitem__, self._backward[node])}):
            tail = self._nodes[index]
            edges = self._forward[tail]
            for neighbor, edge in edges.items() if index == here else [(tail, edges[node])]:
                merged = row.setdefault(neighbor, {})
                if self._multigraph:
                    for key, data in edge.items():
                        merged.setdefault(key, {}).update(data)
                else:
                    merged.update(edge)
        return row
