"""Sets up a `PathSearch` on a graph or on its arrays.

``search_on(G, weight).run([source])`` reads only what it explores, and caches nothing. It keeps
the rows that it has read, so it is never used again once the caller has had a chance to edit G.
``search_on_arrays(adjacency(G, weight))`` serves many sources, and its `run` releases the GIL.
"""

from collections.abc import Hashable, Sequence
from itertools import pairwise
from math import ceil, inf, nextafter
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.lazy_csr import LazyCsr
from _nx_spatial.bridge.weights import WeightReader
from _nx_spatial.paths.bfs import BreadthFirst
from _nx_spatial.paths.dijkstra import Dijkstra
from _nx_spatial.paths.path_search import PathSearch
from nx_spatial.core.graph.adjacency import Adjacency
from nx_spatial.core.graph.internals import successor_dict
from nx_spatial.core.graph.views import sides_of
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import Declined, Limit
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Node

UNUSUAL_CUTOFF = Limit("an unusual cutoff")
_INTEGERS = (int, np.integer)


def is_small(G: nx.Graph) -> bool:
    """Whether G has plain dicts, and so few nodes that `small_bfs` is the faster search."""
    adj = successor_dict(G)
    return type(adj) is dict and len(adj) <= tuning.small_bfs_nodes


def arcs_of(G: nx.Graph, weight: Hashable = None, weighted: bool = False) -> LazyCsr:
    """G's arcs, read from its dicts. `weighted` makes None an attribute name like any other."""
    return arcs_read_by(
        G, PATH_LENGTH.reader(weight, G.is_multigraph()) if weighted or weight is not None else None
    )


def arcs_read_by(G: nx.Graph, reader: WeightReader | None) -> LazyCsr:
    """G's arcs, read from its dicts, with weights if there is a `reader`."""
    return LazyCsr.from_dicts(sides_of(G, with_edges=reader is not None), G.is_directed(), reader)


def new_search(arcs: LazyCsr) -> PathSearch:
    """Dijkstra's search if the arcs have weights, and otherwise a breadth-first one."""
    return Dijkstra(arcs) if arcs.weighted else BreadthFirst(arcs)


def search_on(G: nx.Graph, weight: Hashable = None, weighted: bool = False) -> PathSearch:
    """A search that reads G's dicts: Dijkstra's with a weight, else breadth-first."""
    return new_search(arcs_of(G, weight, weighted))


def arcs_on_arrays(*sides: Adjacency) -> LazyCsr:
    """A graph's arrays as arcs; a route in a directed graph needs the reversed ones too.

    Results name each node as the graph's node list does.
    """
    arrays: list[Any] = [
        (side.csr, None if side.weights is None else side.weights.kinds, None) for side in sides
    ]
    return LazyCsr.from_arrays(sides[0].topology.node_index, sides[0].directed, arrays)


def search_on_arrays(*sides: Adjacency) -> PathSearch:
    """A search on the `arcs_on_arrays`."""
    return new_search(arcs_on_arrays(*sides))


def limit_of(cutoff: Any) -> float:
    """A cutoff as the double with which every distance compares the same."""
    if cutoff is None:
        return inf
    if isinstance(cutoff, float):
        return cutoff
    if isinstance(cutoff, _INTEGERS):
        whole = int(cutoff)
        if whole.bit_length() < 1024:
            return float(whole) if float(whole) <= whole else nextafter(whole, -inf)
    raise Declined(UNUSUAL_CUTOFF.reason)


def levels_of(cutoff: Any) -> float:
    """How many levels a breadth-first search with that cutoff explores."""
    if cutoff is None or cutoff > 2**31:
        return inf
    return ceil(cutoff) if cutoff > 0 else 0


def require_node(G: nx.Graph, node: Node, complaint: str) -> None:
    """Raise NodeNotFound unless G has the node, which takes the place of ``{}`` in `complaint`."""
    if node not in G:
        raise nx.NodeNotFound(complaint.format(node))


def weights_along(G: nx.Graph, path: Sequence[Node], weight: Hashable) -> list[Any]:
    """The weight of each step of a path; of parallel edges, the least."""
    adj = successor_dict(G)
    edges = [adj[u][v] for u, v in pairwise(path)]
    if G.is_multigraph():
        return [min(data.get(weight, 1) for data in parallel.values()) for parallel in edges]
    return [data.get(weight, 1) for data in edges]
