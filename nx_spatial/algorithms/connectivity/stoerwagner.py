"""The minimum cut of a whole graph."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any

import networkx as nx
import numpy as np
from networkx.utils import BinaryHeap

from _nx_spatial.bridge.edges import in_order_of_appearance
from _nx_spatial.flow.stoer_wagner import lightest_cut
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.types import Node

# Each heap breaks ties in its own way.
_OTHER_HEAP = Limit("a `heap` other than `BinaryHeap`", "heap", lambda heap: heap is not BinaryHeap)
_INFINITE = Limit("no cut of finite weight")


def _merged_with(node: int, pairs: list[tuple[int, int]]) -> list[int]:
    """The tree of `node` in the forest of merged pairs, breadth first."""
    neighbors = defaultdict(list)
    for u, v in pairs:
        neighbors[u].append(v)
        neighbors[v].append(u)
    tree = [node]
    for u in tree:
        tree += [v for v in neighbors.pop(u, ()) if v in neighbors]
    return tree


@implements(declines=(*PATH_LENGTH.declines(), _OTHER_HEAP, _INFINITE))
def stoer_wagner(
    G: nx.Graph, weight: Hashable = "weight", heap: type = BinaryHeap
) -> tuple[Any, tuple[list[Node], list[Node]]]:
    graph = adjacency(G, row_order=True)
    nodes, n = graph.nodes, len(graph.nodes)
    if n < 2:
        raise nx.NetworkXError("A graph with less than two nodes has no cut.")
    edges = EdgeTable(graph, loops=False)
    weights = edges.weights(weight, PATH_LENGTH)
    values = weights.values
    if weights.smallest < 0:
        raise nx.NetworkXError("The graph has an edge of negative weight.")
    exact = bool(weights.largest * len(edges) < 2**53 and (values == np.floor(values)).all())
    cut = lightest_cut(n, edges.tails, edges.heads, values, weights.kinds, exact) if edges else None
    if cut is None:
        raise nx.NetworkXError("The graph is not connected.")
    value, pairs, inside = cut
    if inside < 0:
        raise Declined(_INFINITE.reason)
    # The lists come in the orders of these sets, and one that is made from a dict is sized at once.
    side = set(dict.fromkeys(map(nodes.__getitem__, _merged_with(inside, pairs))))
    every = set(map(nodes.__getitem__, in_order_of_appearance(edges.tails, edges.heads, n)))
    return value, (list(side), list(every - side))
