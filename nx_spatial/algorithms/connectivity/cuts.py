"""A smallest set of edges or nodes that parts two nodes, or the graph.

Only the sizes of the candidate cuts are counted. The members are found for the one that wins.
"""

from collections.abc import Callable, Iterable, Iterator
from math import inf

import networkx as nx
import numpy as np

from nx_spatial.algorithms.connectivity.connectivity import edge_connectivity, node_connectivity
from nx_spatial.compat import versions
from nx_spatial.core.graph.adjacency import TWO_ORDERS, Adjacency, adjacency
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Node
from nx_spatial.engines.flow.connectivity import (
    OWN_METHOD,
    READY_NETWORKS,
    disjoint_paths,
    dominating_set,
    least_degree,
    names_a_pair,
    neighbor_counts,
)
from nx_spatial.engines.flow.networks import FlowFunc, require_nodes
from nx_spatial.engines.flow.split_nodes import SplitFlow
from nx_spatial.engines.flow.unit_cuts import UnitCuts
from nx_spatial.engines.searches.components import is_connected


def _connected_adjacency(G: nx.Graph) -> Adjacency:
    if not is_connected(G, both_ways=G.is_directed()):
        raise nx.NetworkXError("The graph is not connected.")
    return adjacency(G)


def _first_smallest(
    pairs: Iterable[tuple[int, int]],
    size_of: Callable[[int, int, int], int],
    most: int,
    connectivity: Callable[[], int],
) -> tuple[int, int] | None:
    """The first pair with the smallest cut, if that has at most `most` members.

    ``size_of(source, sink, limit)`` counts up to the limit. No cut is below ``connectivity()``.
    networkx keeps the last of the smallest cuts, so its pairs come here in reverse.
    """
    best, limit, bound = None, most + 1, 0
    for tried, pair in enumerate(pairs):
        if tried == tuning.cut_bound_pairs:
            bound = connectivity()
        if (size := size_of(*pair, limit)) < limit:
            best, limit = pair, size
        if limit <= bound:
            break
    return best


def _counter(graph: Adjacency, split: bool) -> Callable[[int, int, int], int]:
    paths, every = disjoint_paths(graph.csr, split), np.arange(len(graph.nodes), dtype=np.int32)
    return lambda source, sink, most: int(
        paths.from_source(source, every[sink : sink + 1], most)[0]
    )


def _flow_between(graph: Adjacency, source: int, sink: int) -> UnitCuts:
    if source == sink:
        raise nx.NetworkXError("A cut needs two different nodes.")
    cuts = UnitCuts(graph)
    cuts.size(source, sink)
    return cuts


def _edge_candidates(graph: Adjacency) -> list[tuple[int, int]]:
    """Pairs of which a minimum cut parts one, unless it lies around a node of least degree.

    In a digraph they form a ring of all nodes. Otherwise they are a star on a dominating set
    (Matula, 1987).
    """
    n = len(graph.nodes)
    if graph.directed:
        return [(v, (v + 1) % n) for v in range(n)]
    star = graph.numbers({graph.nodes[v] for v in dominating_set(graph).tolist()}).tolist()
    return [(star[0], v) for v in star[1:]]


@implements(declines=(OWN_METHOD, TWO_ORDERS))
def minimum_edge_cut(
    G: nx.Graph, s: Node = None, t: Node = None, flow_func: FlowFunc = None
) -> set[tuple[Node, Node]]:
    if names_a_pair(G, s, t):
        graph = adjacency(G)
        return _flow_between(graph, *graph.numbers([s, t]).tolist()).edges()
    graph = _connected_adjacency(G)
    around_one = set(G.edges(graph.nodes[least_degree(graph)[0]]))
    pairs, size_of = reversed(_edge_candidates(graph)), _counter(graph, split=False)
    best = _first_smallest(pairs, size_of, len(around_one), lambda: edge_connectivity(G))
    return around_one if best is None else _flow_between(graph, *best).edges()


@implements(declines=(OWN_METHOD, *READY_NETWORKS, TWO_ORDERS))
def minimum_st_edge_cut(
    G: nx.Graph,
    s: Node,
    t: Node,
    flow_func: FlowFunc = None,
    auxiliary: nx.DiGraph | None = None,
    residual: nx.DiGraph | None = None,
) -> set[tuple[Node, Node]]:
    require_nodes(G, s, t)
    graph = adjacency(G)
    return _flow_between(graph, *graph.numbers([s, t]).tolist()).edges(as_in_rows=True)


def _has_no_cut(G: nx.Graph, s: Node, t: Node) -> bool:
    return G.has_edge(s, t) or (not versions.NODE_CUT_HEEDS_DIRECTION and G.has_edge(t, s))


def _nodes_between(G: nx.Graph, graph: Adjacency, s: Node, t: Node) -> set[Node]:
    if _has_no_cut(G, s, t):
        return set()
    source, sink = graph.numbers([s, t]).tolist()
    return SplitFlow(graph, source, sink, inf).cut_ends() - {s, t}


def _around_one_node(G: nx.Graph, graph: Adjacency) -> tuple[Node, set[Node], list[Node]]:
    """The node from which the search for a cut starts, the cut around it, and its neighbors."""
    sides = [G.pred, G.succ] if isinstance(G, nx.DiGraph) else [G.adj]
    if not versions.NODE_CUT_HEEDS_DIRECTION:
        v = graph.nodes[least_degree(graph)[0]]
        return v, set(G[v]), [u for side in sides for u in side[v]]
    counts = neighbor_counts(graph.csr)
    if graph.directed:
        counts = np.minimum(counts, neighbor_counts(graph.csr.transposed()))
    v = graph.nodes[counts.argmin()]
    cut = min((side[v].keys() - {v} for side in sides), key=len)
    return v, cut, list({u for side in sides for u in side[v]} - {v})


def _node_candidates(graph: Adjacency, v: Node, neighbors: list[Node]) -> Iterator[tuple[int, int]]:
    """Pairs of which a minimum cut parts one, the last first (Esfahanian and Hakimi, 1984).

    If the cut holds `v`, it parts two of its neighbors. Otherwise it parts `v` from another node.
    """
    nodes, rows = graph.nodes, graph.topology.rows
    near = graph.numbers(neighbors).tolist()
    for i, x in reversed(list(enumerate(near))):
        others = near[:i] + near[i + 1 :] if graph.directed else near[i + 1 :]
        yield from ((x, y) for y in reversed(others) if nodes[y] not in rows[x])
    center = int(graph.numbers([v])[0])
    for w in reversed(graph.numbers(set(nodes) - set(neighbors) - {v}).tolist()):
        if graph.directed and versions.NODE_CUT_HEEDS_DIRECTION:
            yield w, center
        yield center, w


@implements(declines=(OWN_METHOD, TWO_ORDERS))
def minimum_node_cut(
    G: nx.Graph, s: Node = None, t: Node = None, flow_func: FlowFunc = None
) -> set[Node]:
    if names_a_pair(G, s, t):
        return minimum_st_node_cut(G, s, t)
    graph = _connected_adjacency(G)
    nodes, count = graph.nodes, _counter(graph, split=True)
    v, around_one, neighbors = _around_one_node(G, graph)
    pairs = _node_candidates(graph, v, neighbors)
    # Before 3.7, two neighbors of v have an empty cut if an arc joins them the wrong way.
    if graph.directed and not versions.NODE_CUT_HEEDS_DIRECTION:

        def size_of(source: int, sink: int, most: int) -> int:
            return 0 if _has_no_cut(G, nodes[source], nodes[sink]) else count(source, sink, most)

        best = _first_smallest(pairs, size_of, len(around_one), lambda: 0)
    else:
        best = _first_smallest(pairs, count, len(around_one), lambda: node_connectivity(G))
    return around_one if best is None else _nodes_between(G, graph, nodes[best[0]], nodes[best[1]])


@implements(declines=(OWN_METHOD, *READY_NETWORKS, TWO_ORDERS))
def minimum_st_node_cut(
    G: nx.Graph,
    s: Node,
    t: Node,
    flow_func: FlowFunc = None,
    auxiliary: nx.DiGraph | None = None,
    residual: nx.DiGraph | None = None,
) -> set[Node]:
    return _nodes_between(G, adjacency(G), s, t)
