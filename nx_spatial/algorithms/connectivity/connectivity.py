"""Node and edge connectivity.

A graph's connectivity takes no flow between distant nodes. By Even's method (1975), the nodes are
ranked, and each is joined by disjoint paths to any nodes of lesser rank. The ranks are scattered
over the graph, so that most of these searches end nearby, and hubs come early, so that few searches
have to cross them.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import ceil
from typing import Any, TypeVar

import networkx as nx
import numpy as np
from networkx.algorithms import flow

from _nx_spatial.connectivity.disjoint_paths import DisjointPaths
from _nx_spatial.graph.csr import Csr
from nx_spatial.compat import versions
from nx_spatial.core.graph.adjacency import Adjacency, adjacency
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.runtime.threads import run_chunks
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
from nx_spatial.engines.searches.components import is_connected

T = TypeVar("T")

# The other methods overshoot a cutoff by an amount that depends on their steps.
_CUTOFF = Limit("a `cutoff` that is no number, or with a `flow_func` other than `edmonds_karp`")

_GOLDEN_RATIO = (5**0.5 - 1) / 2


def _between(G: nx.Graph, s: Node, t: Node, split: bool, flow_func: Any, cutoff: Any) -> int:
    most = len(G)
    if cutoff is not None:
        if flow_func not in (None, flow.edmonds_karp) or not isinstance(
            cutoff, int | float | np.integer
        ):
            raise Declined(_CUTOFF.reason)
        most = ceil(min(cutoff, most)) if cutoff > 0 else 0
    graph = adjacency(G)
    source, sink = graph.numbers([s, t]).tolist()
    return disjoint_paths(graph.csr, split).between(source, sink, most)


def _from_each(
    csr: Csr,
    count: int,
    search: Callable[[DisjointPaths, int], T],
    merge: Callable[[T], object],
) -> None:
    """Merge ``search(paths, i)`` for each i below `count`, where `paths` share no inner node."""

    def new_worker() -> Callable[[int], T]:
        return partial(search, disjoint_paths(csr, split=True))

    run_chunks(count, new_worker, merge, steps=count**2 * csr.arcs, label="node connectivity")


def _row(csr: Csr, v: int) -> Indices:
    return csr.target[csr.start[v] : csr.start[v + 1]]


def _least_between(csr: Csr, sources: Indices, sinks_of: Callable[[int], Any], most: int) -> int:
    """The fewest paths, up to `most`, from ``sources[i]`` to a sink that it has no arc to."""
    least = [most]

    def search(paths: DisjointPaths, i: int) -> int:
        return paths.least_apart(sources[i], sinks_of(i), most)

    _from_each(csr, len(sources), search, least.append)
    return min(least)


def _directions(graph: Adjacency) -> list[Csr]:
    return [graph.csr, graph.csr.transposed()] if graph.directed else [graph.csr]


def _fewest_neighbors(sides: list[Csr]) -> int:
    return min(int(neighbor_counts(csr).min()) for csr in sides)


def _ranks(sides: list[Csr], nodes: Indices) -> Indices:
    """Ranks for `nodes`, as if drawn in proportion to their degrees; for others, the size."""
    degrees = sum(csr.start[1:] - csr.start[:-1] for csr in sides)
    draws = np.arange(1, len(nodes) + 1) * _GOLDEN_RATIO % 1 / np.take(degrees, nodes)
    ranks = np.full(sides[0].n, sides[0].n, np.int32)
    ranks[nodes.take(draws.argsort())] = np.arange(len(nodes))
    return ranks


def _connectivity(sides: list[Csr], most: int, split: bool, among: Indices | None = None) -> int:
    """The least cut of a weakly connected graph, up to `most`.

    If `split`, it is of nodes, and no degree may be less than `most`. Otherwise it is of edges, and
    may be asked to part the nodes `among`.
    """
    if most < (2 if len(sides) == 1 else 1):
        return most
    ranks = _ranks(sides, np.arange(sides[0].n, dtype=np.int32) if among is None else among)
    first = most if split else 1
    firsts = np.flatnonzero(ranks < first).astype(np.int32)
    for csr in sides:
        most = disjoint_paths(csr, split).least_fan(ranks, first, most)
        if split:  # The nodes of the first ranks have too few before them, so pairs are tried.
            most = _least_between(csr, firsts, lambda i: firsts[:i], most)
    return most


def _around_least_degree(graph: Adjacency, sides: list[Csr]) -> int:
    """networkx 3.6's bound for a digraph, which tries only paths out of a node of least degree."""
    v, most = least_degree(graph)
    near = np.concatenate([_row(csr, v) for csr in sides])
    far = np.setdiff1d(np.arange(graph.csr.n, dtype=np.int32), [*near, v])
    most = _least_between(graph.csr, np.array([v], np.int32), lambda _: far, most)
    return _least_between(graph.csr, near, lambda i: np.delete(near, i), most)


@implements(declines=(OWN_METHOD, *READY_NETWORKS, _CUTOFF))
def local_node_connectivity(
    G: nx.Graph,
    s: Node,
    t: Node,
    flow_func: FlowFunc = None,
    auxiliary: nx.DiGraph | None = None,
    residual: nx.DiGraph | None = None,
    cutoff: float | None = None,
) -> int:
    return _between(G, s, t, True, flow_func, cutoff)


@implements(declines=(OWN_METHOD, *READY_NETWORKS, _CUTOFF))
def local_edge_connectivity(
    G: nx.Graph,
    s: Node,
    t: Node,
    flow_func: FlowFunc = None,
    auxiliary: nx.DiGraph | None = None,
    residual: nx.DiGraph | None = None,
    cutoff: float | None = None,
) -> int:
    require_nodes(G, s, t)
    if s == t:
        raise nx.NetworkXError("The source and the target must be different nodes.")
    return _between(G, s, t, False, flow_func, cutoff)


@implements(declines=(OWN_METHOD,))
def node_connectivity(
    G: nx.Graph, s: Node = None, t: Node = None, flow_func: FlowFunc = None
) -> int:
    if names_a_pair(G, s, t):
        return local_node_connectivity(G, s, t)
    if not is_connected(G, both_ways=G.is_directed()):
        return 0
    graph = adjacency(G, row_order=True)
    sides = _directions(graph)
    most = _fewest_neighbors(sides)
    if not versions.NODE_CONNECTIVITY_COUNTS_NEIGHBORS:
        if graph.directed:
            return _around_least_degree(graph, sides)
        if most == len(graph.nodes) - 1:
            return least_degree(graph)[1]
    return _connectivity(sides, most, split=True)


@implements(declines=(OWN_METHOD, _CUTOFF))
def edge_connectivity(
    G: nx.Graph,
    s: Node = None,
    t: Node = None,
    flow_func: FlowFunc = None,
    cutoff: float | None = None,
) -> Any:
    if names_a_pair(G, s, t):
        return local_edge_connectivity(G, s, t, flow_func, cutoff=cutoff)
    if not is_connected(G, both_ways=G.is_directed()):
        return 0
    graph = adjacency(G)
    if graph.directed and len(graph.nodes) == 1:
        raise nx.NetworkXError("The edge connectivity of a digraph needs two nodes.")
    sides = _directions(graph)
    most = _fewest_neighbors(sides)
    if not graph.directed and (degree := least_degree(graph)[1]) > most:
        value = _connectivity(sides, degree, split=False, among=dominating_set(graph))
    else:
        value = _connectivity(sides, most, split=False)
    return value if cutoff is None else min(cutoff, value)


def _all_pairs(graph: Adjacency, nodes: Indices, merge: Callable[[Indices], object]) -> None:
    """Merge each node's counts to the other nodes; if undirected, to the later ones only."""

    def search(paths: DisjointPaths, i: int) -> Indices:
        sinks = np.delete(nodes, i) if graph.directed else nodes[i + 1 :]
        return paths.from_source(nodes[i], sinks, len(graph.nodes))

    _from_each(graph.csr, len(nodes), search, merge)


@implements(declines=(OWN_METHOD,))
def average_node_connectivity(G: nx.Graph, flow_func: FlowFunc = None) -> float:
    graph, sums = adjacency(G), [0]
    if (n := len(graph.nodes)) < 2:
        return 0
    _all_pairs(graph, np.arange(n, dtype=np.int32), lambda counts: sums.append(int(counts.sum())))
    return sum(sums) / (n * (n - 1) // (1 if graph.directed else 2))


@implements(declines=(OWN_METHOD,))
def all_pairs_node_connectivity(
    G: nx.Graph, nbunch: Iterable[Node] | None = None, flow_func: FlowFunc = None
) -> dict[Node, dict[Node, int]]:
    graph = adjacency(G)
    nodes = graph.nodes if nbunch is None else list(set(nbunch))
    require_memory(30 * len(nodes) ** 2, "the connectivity of all pairs")
    result: dict[Node, dict[Node, int]] = {u: {} for u in nodes}
    sources: Iterator[tuple[int, Node]] = enumerate(nodes)

    def merge(counts: Indices) -> None:
        i, u = next(sources)
        others = nodes[:i] + nodes[i + 1 :] if graph.directed else nodes[i + 1 :]
        for v, count in zip(others, counts.tolist(), strict=True):
            result[u][v] = count
            if not graph.directed:
                result[v][u] = count

    if len(nodes) > 1:
        _all_pairs(graph, graph.numbers(nodes), merge)
    return result
