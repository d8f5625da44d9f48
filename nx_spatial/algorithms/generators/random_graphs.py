"""Erdos-Renyi, Watts-Strogatz, Barabasi-Albert, Holme-Kim and random regular graphs."""

import math
from bisect import bisect_left
from collections.abc import Callable
from operator import index
from typing import Any

import networkx as nx
import numpy as np
from networkx.utils.misc import check_create_using

from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.generators.pair_trials import GnpTrials
from _nx_spatial.generators.random_edges import (
    RingLattice,
    attach,
    attach_with_triads,
    distinct_edges,
    regular_edges,
    skipping_edges,
)
from nx_spatial.algorithms.components.connected import is_connected
from nx_spatial.algorithms.generators.classic import complete_graph
from nx_spatial.core.graph.building import build_graph, require_graph_memory
from nx_spatial.core.graph.drafting import CUSTOM_STORAGE, blank_graph, fillable_graph
from nx_spatial.core.graph.internals import edits_its_dicts, node_dict
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.core.types import Indices, Node
from nx_spatial.engines.random_graphs.classic import (
    NO_EDGES,
    pair_count,
    try_every_pair,
)
from nx_spatial.engines.random_graphs.nodes import counted_nodes, named_nodes

_DRAWS = 2**53  # How many values ``random()`` has.


def _simple(create_using: Any, directed: bool = False) -> Any:
    """`create_using` or its default, once it is known to be a simple graph of the right kind."""
    default = nx.DiGraph if directed else nx.Graph
    return check_create_using(create_using, directed=directed, multigraph=False, default=default)


def _bound(p: Any) -> float:
    """The double that a draw is below just when it is below `p`, however `p` compares."""
    if isinstance(p, float | int):
        return p
    return bisect_left(range(_DRAWS), True, key=lambda k: not k / _DRAWS < p) / _DRAWS


@implements()
def gnp_random_graph(
    n: Any, p: Any, seed: Any = None, directed: bool = False, *, create_using: Any = None
) -> nx.Graph:
    """Draws once for each pair, as networkx does, so the time grows with the square of n."""
    create_using = _simple(create_using, directed)
    if p >= 1:
        return complete_graph(n, create_using)
    if p <= 0:
        nodes = named_nodes(n)
        return build_graph(blank_graph(create_using), nodes, *NO_EDGES)
    n, G, bound = len(counted_nodes(n)), blank_graph(create_using), _bound(p)
    directed = G.is_directed()
    require_graph_memory(G, n, pair_count(n, directed) * bound if bound > 0 else 0)
    return build_graph(G, n, *try_every_pair(GnpTrials(bound), seed, n, directed))


@implements()
def fast_gnp_random_graph(
    n: Any, p: Any, seed: Any = None, directed: bool = False, *, create_using: Any = None
) -> nx.Graph:
    """As in networkx, a `p` too small to change ``1 - p`` is a ZeroDivisionError."""
    create_using = _simple(create_using, directed)
    if p <= 0 or p >= 1:
        return gnp_random_graph(n, p, seed, directed, create_using=create_using)
    n, G, log_miss = len(counted_nodes(n)), blank_graph(create_using), math.log(1.0 - p)
    if n < 2:
        return build_graph(G, n, *NO_EDGES)
    if not log_miss < 0:
        seed.random()  # networkx fails only after its first draw.
        if math.isnan(log_miss):
            raise ValueError("p is not a number")
        raise ZeroDivisionError(f"p = {p} is too small: 1 - p rounds to 1")
    directed = G.is_directed()
    require_graph_memory(G, n, pair_count(n, directed) * float(p))
    return build_graph(G, n, *skipping_edges(stream_of(seed), n, log_miss, directed))


@implements()
def gnm_random_graph(
    n: Any, m: Any, seed: Any = None, directed: bool = False, *, create_using: Any = None
) -> nx.Graph:
    """Draws pairs until `m` of them differ."""
    create_using = _simple(create_using, directed)
    n = len(counted_nodes(n))
    if n == 1 or m >= pair_count(n, directed):
        return complete_graph(n, create_using)
    G, m = blank_graph(create_using), math.ceil(m) if m > 0 else 0
    require_graph_memory(G, n, m)
    return build_graph(G, n, *distinct_edges(stream_of(seed), n, m, G.is_directed()))


def _small_world(
    n: Any,
    k: Any,
    p: Any,
    seed: Any,
    create_using: Any,
    change: Callable[[RingLattice, float], None],
) -> nx.Graph:
    create_using = _simple(create_using)
    if k > n:
        raise nx.NetworkXError("k>n, choose smaller k or larger n")
    if k == n:
        return complete_graph(n, create_using)
    n, G, reach = len(counted_nodes(n)), blank_graph(create_using), len(range(k // 2))
    try:
        bound = _bound(p) if reach else 0
    except TypeError:
        seed.random()  # networkx fails only after its first draw.
        raise
    shortcuts = min(bound, 1) if change is RingLattice.augment and bound > 0 else 0
    require_graph_memory(G, n, n * reach * (1 + shortcuts))
    ring = RingLattice(stream_of(seed), n, reach)
    change(ring, bound)
    return build_graph(G, n, *ring.edges())


@implements()
def watts_strogatz_graph(
    n: Any, k: Any, p: Any, seed: Any = None, *, create_using: Any = None
) -> nx.Graph:
    """The ring is rewired in arrays, and only the outcome is built."""
    return _small_world(n, k, p, seed, create_using, RingLattice.rewire)


@implements()
def newman_watts_strogatz_graph(
    n: Any, k: Any, p: Any, seed: Any = None, *, create_using: Any = None
) -> nx.Graph:
    """The shortcuts are drawn in arrays, and only the outcome is built."""
    return _small_world(n, k, p, seed, create_using, RingLattice.augment)


@implements()
def connected_watts_strogatz_graph(
    n: Any, k: Any, p: Any, tries: int = 100, seed: Any = None, *, create_using: Any = None
) -> nx.Graph:
    """The first of `tries` Watts-Strogatz graphs that is connected."""
    for _ in range(tries):
        G = watts_strogatz_graph(n, k, p, seed, create_using=create_using)
        if is_connected(G):
            return G
    raise nx.NetworkXError("Maximum number of tries exceeded")


@implements(note="Raises NetworkXError where networkx would never return.")
def barabasi_albert_graph(
    n: Any, m: Any, seed: Any = None, initial_graph: Any = None, *, create_using: Any = None
) -> nx.Graph:
    """An `initial_graph` that has edges, but at fewer than `m` nodes, is an error."""
    create_using = _simple(create_using)
    if m < 1 or m >= n:
        raise nx.NetworkXError(
            f"Barabási\N{EN DASH}Albert network must have m >= 1 and m < n, m = {m}, n = {n}"
        )
    if initial_graph is not None:
        return _grown_from(initial_graph, n, m, seed)
    m, G = index(m), blank_graph(create_using)
    nodes = range(math.ceil(n))
    require_graph_memory(G, len(nodes), m * (len(nodes) - m))
    stubs: list[Node] = [0] * m + [*range(1, m + 1)]
    attach(stream_of(seed), stubs, nodes[m + 1 :], m)
    tails, heads = _attachments(np.fromiter(stubs, np.int32, len(stubs)), m)
    return build_graph(G, nodes, tails, heads)


def _attachments(stubs: Indices, m: int) -> tuple[Indices, Indices]:
    """The edges in a list where m targets and m times their newcomer take turns."""
    turns = stubs.reshape(-1, 2, m)
    return turns[:, 1].ravel(), turns[:, 0].ravel()


def _grown_from(start: nx.Graph, n: Any, m: Any, seed: Any) -> nx.Graph:
    if not m <= len(start) <= n:
        raise nx.NetworkXError(
            f"Barabási\N{EN DASH}Albert initial graph needs between m={m} and n={n} nodes"
        )
    newcomers = range(len(start), math.ceil(n))
    if not newcomers:
        return start.copy()
    m = index(m)
    stubs = [node for node, degree in start.degree() for _ in range(degree)]
    if 0 < len(set(stubs)) < m:
        raise nx.NetworkXError(f"the initial graph needs at least m={m} nodes that have edges")
    old = len(stubs)
    require_graph_memory(start, newcomers.stop, old / 2 + m * len(newcomers))
    attach(stream_of(seed), stubs, newcomers, m)

    nodes = [*start, *(node for node in newcomers if node not in start)]
    node_index = NodeIndex(nodes)
    tails, heads = _attachments(node_index.numbers(stubs[old:]), m)
    if start.is_multigraph() or not edits_its_dicts(start.__class__):
        G = start.copy()
        G.add_edges_from((nodes[u], nodes[v]) for u, v in zip(tails, heads, strict=True))
        return G

    G, edges = start.__class__(), list(start.edges(data=True))
    G.graph.update(start.graph)
    return build_graph(
        G,
        nodes,
        np.concatenate([node_index.numbers(edge[0] for edge in edges), tails]),
        np.concatenate([node_index.numbers(edge[1] for edge in edges), heads]),
        node_data=[*node_dict(start).values()] + [{}] * (len(nodes) - len(start)),
        edge_data=[edge[2] for edge in edges] + [{}] * len(tails),
    )


@implements(declines=(CUSTOM_STORAGE,))
def powerlaw_cluster_graph(
    n: Any, m: Any, p: Any, seed: Any = None, *, create_using: Any = None
) -> nx.Graph:
    """As in networkx, the nodes from `m` on have its type."""
    create_using = _simple(create_using)
    if m < 1 or m > n:
        raise nx.NetworkXError(f"m must be from 1 to n, but m = {m} and n = {n}")
    if p < 0 or p > 1:
        raise nx.NetworkXError(f"p must be in [0, 1], and is {p}")
    first, n, G = index(m), math.ceil(n), fillable_graph(create_using)
    require_graph_memory(G, n, first * (n - first))
    edges = attach_with_triads(stream_of(seed), n, first, _bound(p))
    if type(m) is int:
        return build_graph(G, n, *edges)
    newcomers = (m + step if step else m for step in range(n - first))
    return build_graph(G, [*range(first), *newcomers], *edges)


@implements()
def random_regular_graph(d: Any, n: Any, seed: Any = None, *, create_using: Any = None) -> nx.Graph:
    """Failed tries are made in arrays, and only the last is built."""
    create_using = _simple(create_using)
    if n * d % 2 != 0:
        raise nx.NetworkXError(f"n * d must be even, but n = {n} and d = {d}")
    if not 0 <= d < n:
        raise nx.NetworkXError(f"d must be from 0 to n - 1, but d = {d} and n = {n}")
    n, G = index(n), blank_graph(create_using)
    require_graph_memory(G, n, n * int(d) // 2)
    if d == 0:
        G.add_nodes_from(range(n))
        return G
    with collector_paused():
        return build_graph(G, n, *regular_edges(stream_of(seed), n, index(d)))
