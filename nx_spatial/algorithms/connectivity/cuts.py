"""A smallest set of edges or nodes that parts two nodes, or the graph.

Only the sizes of the candidate cuts are counted. The members are found for the one that wins.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import inf
from typing import TypeAlias

import networkx as nx
import numpy as np

from _nx_spatial.connectivity.disjoint_paths import DisjointPaths
from nx_spatial.algorithms.connectivity.connectivity import edge_connectivity, node_connectivity
from nx_spatial.compat import versions
from nx_spatial.core.graph.adjacency import TWO_ORDERS, Adjacency, adjacency
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Indices, Node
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

#: A source, a sink, and a function that counts their cut up to a limit.
_Candidate: TypeAlias = tuple[int, int, Callable[[int], int]]


def _connected_adjacency(G: nx.Graph) -> Adjacency:
    if not is_connected(G, both_ways=G.is_directed()):
        raise nx.NetworkXError("The graph is not connected.")
    return adjacency(G)


def _first_smallest(
    candidates: Iterable[_Candidate], most: int, connectivity: Callable[[], int]
) -> tuple[int, int] | None:
    """The first pair with the smallest cut, if that has at most `most` members.

    No cut is below ``connectivity()``. networkx keeps the last of the smallest cuts, so its pairs
    come here in reverse.
    """
    best, limit, bound = None, most + 1, 0
    for tried, (source, sink, count) in enumerate(candidates):
        if tried == tuning.cut_bound_pairs:
            bound = connectivity()
        if (size := count(limit)) < limit:
            best, limit = (source, sink), size
        if limit <= bound:
            break
    return best


def _fans(
    paths: DisjointPaths, n: int, starts: Indices, sinks: list[int]
) -> Iterator[Callable[[int], int]]:
    """For each sink in turn, a count of the paths from `starts`, up to the least count so far.

    No smaller cut parts an earlier sink from `starts`, so paths may begin there too, and most
    searches end nearby (Even, 1975).
    """
    ranks = np.ones(n, np.int32)
    ranks.put(starts, 0)
    for sink in sinks:
        yield partial(paths.fan, ranks, sink)
        ranks[sink] = 0


def _flow_between(graph: Adjacency, source: int, sink: int) -> UnitCuts:
    if source == sink:
        raise nx.NetworkXError("A cut needs two different nodes.")
    cuts = UnitCuts(graph)
    cuts.size(source, sink)
    return cuts


def _edge_candidates(graph: Adjacency) -> Iterator[_Candidate]:
    """Pairs of which a minimum cut parts one, unless it lies around a node of least degree.

    In a digraph they form a ring of all nodes. Otherwise they are a star on a dominating set
    (Matula, 1987).
    """
    n, paths = len(graph.nodes), disjoint_paths(graph.csr, split=False)
    if graph.directed:
        for v in reversed(range(n)):
            yield v, (v + 1) % n, partial(paths.between, v, (v + 1) % n)
        return
    star = graph.numbers({graph.nodes[v] for v in dominating_set(graph).tolist()})
    sinks = star[:0:-1].tolist()
    for sink, count in zip(sinks, _fans(paths, n, star[:1], sinks), strict=True):
        yield int(star[0]), sink, count


@implements(declines=(OWN_METHOD, TWO_ORDERS))
def minimum_edge_cut(
    G: nx.Graph, s: Node = None, t: Node = None, flow_func: FlowFunc = None
) -> set[tuple[Node, Node]]:
    if names_a_pair(G, s, t):
        graph = adjacency(G)
        return _flow_between(graph, *graph.numbers([s, t]).tolist()).edges()
    graph = _connected_adjacency(G)
    around_one = set(G.edges(graph.nodes[least_degree(graph)[0]]))
    best = _first_smallest(_edge_candidates(graph), len(around_one), lambda: edge_connectivity(G))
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


def _node_candidates(
    G: nx.Graph, graph: Adjacency, v: Node, neighbors: list[Node]
) -> Iterator[_Candidate]:
    """Pairs of which a minimum cut parts one (Esfahanian and Hakimi, 1984).

    If the cut holds `v`, it parts two of its neighbors. Otherwise it parts `v` from another node.
    """
    nodes, rows, paths = graph.nodes, graph.topology.rows, disjoint_paths(graph.csr, split=True)
    center, *near = graph.numbers([v, *neighbors]).tolist()
    for i, x in reversed(list(enumerate(near))):
        for y in reversed(near[:i] + near[i + 1 :] if graph.directed else near[i + 1 :]):
            if nodes[y] not in rows[x]:
                empty = graph.directed and _has_no_cut(G, nodes[x], nodes[y])
                yield x, y, (lambda _: 0) if empty else partial(paths.between, x, y)
    far = graph.numbers(set(nodes) - set(neighbors) - {v})[::-1].tolist()
    outward, inward = _fans(paths, len(nodes), graph.numbers(rows[center]), far), None
    if isinstance(G, nx.DiGraph) and versions.NODE_CUT_HEEDS_DIRECTION:
        backward = disjoint_paths(graph.csr.transposed(), split=True)
        inward = _fans(backward, len(nodes), graph.numbers(G.pred[v]), far)
    for w in far:
        if inward is not None:
            yield w, center, next(inward)
        yield center, w, next(outward)


@implements(declines=(OWN_METHOD, TWO_ORDERS))
def minimum_node_cut(
    G: nx.Graph, s: Node = None, t: Node = None, flow_func: FlowFunc = None
) -> set[Node]:
    if names_a_pair(G, s, t):
        return minimum_st_node_cut(G, s, t)
    graph = _connected_adjacency(G)
    v, around_one, neighbors = _around_one_node(G, graph)
    has_empty_cuts = graph.directed and not versions.NODE_CUT_HEEDS_DIRECTION
    best = _first_smallest(
        _node_candidates(G, graph, v, neighbors),
        len(around_one),
        lambda: 0 if has_empty_cuts else node_connectivity(G),
    )
    if best is None:
        return around_one
    return _nodes_between(G, graph, graph.nodes[best[0]], graph.nodes[best[1]])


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
