"""Random graphs with communities: block models and the LFR benchmark."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise, repeat
from operator import index, sub
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.generators.inhomogeneous import block_edges
from _nx_spatial.generators.lfr import assign_communities, community_edges, power_law_sequence
from nx_spatial.compat import versions
from nx_spatial.core.graph.building import build_graph, require_graph_memory
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.random_graphs.classic import ODD_NUMBERS, require_doubles

_ODD_ROWS = Limit("rows of `p` that are not lists, tuples or arrays")
_OVERLAP = Limit("blocks that overlap, as negative sizes can make them")
_MOST_TRIES = 2**62


@implements(declines=(ODD_NUMBERS, _ODD_ROWS, _OVERLAP))
def stochastic_block_model(
    sizes: Any,
    p: Any,
    nodelist: Any = None,
    seed: Any = None,
    directed: bool = False,
    selfloops: bool = False,
    sparse: bool = True,
) -> nx.Graph:
    """As in networkx, a probability too small to change ``1 - p`` is a ZeroDivisionError."""
    if len(p) != len(sizes):
        raise nx.NetworkXException(f"'p' has {len(p)} rows, for {len(sizes)} blocks")
    chances = _probability_matrix(p, directed)
    if nodelist is not None:
        if len(nodelist) != sum(sizes):
            raise nx.NetworkXException("'nodelist' must have as many nodes as 'sizes' add up to")
        if len(set(nodelist)) != len(nodelist):
            raise nx.NetworkXException("'nodelist' names a node twice")
    return _block_model(sizes, chances, nodelist, seed, directed, selfloops, sparse)


def _probability_matrix(p: Any, directed: bool) -> Floats:
    k = len(p)
    if not set(map(len, p)) <= {k}:
        raise nx.NetworkXException("'p' must be a square matrix")
    if not {type(p), *map(type, p)} <= {list, tuple, np.ndarray}:
        raise Declined(_ODD_ROWS.reason)
    entries = list(chain.from_iterable(p))
    require_doubles(entries)
    if not directed:
        mirrored = list(chain.from_iterable(zip(*p, strict=True)))
        if entries != mirrored and any(abs(gap) > 1e-8 for gap in map(sub, entries, mirrored)):
            raise nx.NetworkXException("'p' must be symmetric, unless the graph is directed")
    if min([0, *entries]) < 0 or max([1, *entries]) > 1:
        raise nx.NetworkXException("the entries of 'p' must be in [0, 1]")
    return np.array(entries, float).reshape(k, k)


def _block_model(
    sizes: Any,
    chances: Floats,
    nodelist: Any,
    seed: Any,
    directed: bool,
    loops: bool = False,
    sparse: bool = True,
) -> nx.Graph:
    """`chances` is a matrix by block, or just the probabilities inside and between blocks."""
    G, total = nx.DiGraph() if directed else nx.Graph(), sum(sizes)
    named = range(total) if nodelist is None else nodelist
    if total > 100:
        edges = _expected_arcs(np.array(sizes, float), chances) / (1 if directed else 2)
        require_graph_memory(G, total, edges, node_data=True)

    # networkx takes nodes and pairs in the order of these sets.
    blocks = [set(named[a:b]) for a, b in pairwise(accumulate(sizes[:], initial=0))]
    nodes, counts = list(chain.from_iterable(blocks)), list(map(len, blocks))
    if min([0, *sizes]) < 0 and len(set(nodes)) < len(nodes):
        raise Declined(_OVERLAP.reason)
    if nodelist is not None and any(None in block for block in blocks):
        raise ValueError("None cannot be a node")
    tails, heads = block_edges(
        stream_of(seed),
        np.array([0, *accumulate(counts)], np.int32),
        chances,
        chances.ndim == 1,
        directed,
        loops,
        sparse,
        versions.BLOCK_MODEL_TRIES_EVERY_INNER_PAIR,
    )
    G.graph.update(partition=blocks, name="stochastic_block_model")
    labels = chain.from_iterable(map(repeat, range(len(counts)), counts))
    return build_graph(G, nodes, tails, heads, node_data={"block": labels})


def _expected_arcs(sizes: Floats, chances: Floats) -> float:
    if chances.ndim == 2:
        return float(sizes @ chances @ sizes)
    inside = sizes @ sizes
    return float(chances @ (inside, sizes.sum() ** 2 - inside))


@implements(declines=(ODD_NUMBERS, _OVERLAP))
def random_partition_graph(
    sizes: Any, p_in: Any, p_out: Any, seed: Any = None, directed: bool = False
) -> nx.Graph:
    """No matrix of probabilities is made, so the memory is linear in the number of blocks."""
    for name, p in (("p_in", p_in), ("p_out", p_out)):
        if not 0 <= p <= 1:
            raise nx.NetworkXError(f"{name} must be in [0, 1], and is {p}")
    require_doubles((p_in, p_out))
    return _block_model(sizes, np.array((p_in, p_out), float), None, seed, directed)


@implements(declines=(ODD_NUMBERS,))
def planted_partition_graph(
    l: Any,  # noqa: E741
    k: Any,
    p_in: Any,
    p_out: Any,
    seed: Any = None,
    directed: bool = False,
) -> nx.Graph:
    """A partition into `l` blocks of `k` nodes."""
    if l > 10_000:  # The list of sizes alone may be too large.
        require_graph_memory(nx.Graph(), int(l) * int(k), 0, node_data=True)
    return random_partition_graph([k] * l, p_in, p_out, seed, directed)


@implements(declines=(ODD_NUMBERS,))
def gaussian_random_partition_graph(
    n: Any, s: Any, v: Any, p_in: Any, p_out: Any, directed: bool = False, seed: Any = None
) -> nx.Graph:
    """Blocks are drawn until they hold n nodes, and the last is cut to fit."""
    if s > n:
        raise nx.NetworkXError(f"the mean size s = {s} must not exceed n = {n}")
    require_doubles((p_in, p_out))
    require_graph_memory(nx.Graph(), n, 0, node_data=True)
    sizes: list[Any] = []
    left, deviation = n, s / v + 0.5
    while left > 0 or not sizes:
        if (size := int(seed.gauss(s, deviation))) >= 1:
            sizes.append(min(left, size))
            left -= size
    return random_partition_graph(sizes, p_in, p_out, seed, directed)


@implements(declines=(ODD_NUMBERS,), note="Raises an error where networkx would never return.")
def LFR_benchmark_graph(
    n: Any,
    tau1: Any,
    tau2: Any,
    mu: Any,
    average_degree: Any = None,
    min_degree: Any = None,
    max_degree: Any = None,
    min_community: Any = None,
    max_community: Any = None,
    tol: float = 1e-7,
    max_iters: int = 500,
    seed: Any = None,
) -> nx.Graph:
    """Bounds that leave no value to draw are an error, and so are degrees that cannot be met."""
    for name, exponent in (("tau1", tau1), ("tau2", tau2)):
        if not exponent > 1:
            raise nx.NetworkXError(f"{name} must be greater than one")
    if not 0 <= mu <= 1:
        raise nx.NetworkXError("mu must be in the interval [0, 1]")
    if max_degree is not None and not 0 < max_degree <= n:
        raise nx.NetworkXError(f"max_degree must be in the interval (0, n], and n = {n}")
    if (min_degree is None) == (average_degree is None):
        raise nx.NetworkXError("Must assign exactly one of min_degree and average_degree")
    bounds = (min_degree, max_degree, min_community, max_community)
    require_doubles([tau1, tau2, mu, *(bound for bound in bounds if bound is not None)])

    G, n, tries = nx.Graph(), len(range(n)), min(max(index(max_iters), 0), _MOST_TRIES)
    require_graph_memory(G, n, 0, node_data=True)
    max_degree = n if max_degree is None else max_degree
    if min_degree is None:
        min_degree = _least_degree(tau1, average_degree, max_degree, tol, max_iters)
    degrees = _power_law("degree", n, tau1, (min_degree, max_degree), tries, seed)
    require_graph_memory(G, n, int(degrees.sum(dtype=np.int64)) / 2, node_data=True)
    smallest = degrees.min() if min_community is None else min_community
    largest = degrees.max() if max_community is None else max_community
    sizes = _power_law("community", n, tau2, (smallest, largest), tries, seed)

    stream, inner = stream_of(seed), np.rint(degrees * float(1 - mu)).astype(np.int32)
    communities = assign_communities(stream, inner, sizes, min(10 * n * tries, _MOST_TRIES))
    if communities is None:
        raise nx.ExceededMaxIterations(
            "Could not assign communities; try increasing min_community or max_iters"
        )
    if (edges := community_edges(stream, communities, degrees, inner)) is None:
        raise nx.ExceededMaxIterations(
            "a node needs more neighbors than lie outside its community; "
            "a smaller max_degree or max_community may help"
        )
    by_node = {node: community for community in communities for node in community}
    return build_graph(G, n, *edges, node_data={"community": map(by_node.get, range(n))})


def _power_law(
    what: str, n: int, exponent: Any, bounds: Sequence[Any], tries: int, seed: Any
) -> Indices:
    """The degrees of n nodes, or the sizes of communities that hold them."""
    (low, high), as_sum = bounds, what == "community"
    if n and tries:
        if low < 1:
            raise ValueError(f"min_{what} must be at least 1")
        if int(low) > high:
            raise nx.NetworkXError(f"min_{what} = {low} exceeds max_{what} = {high}")
        if exponent >= 1025:
            raise OverflowError(f"the exponent {exponent} is too large")
    values = np.empty(n, np.int32)
    count = power_law_sequence(stream_of(seed), values, exponent - 1.0, low, high, tries, as_sum)
    if count < 0:
        wanted = f"community sizes that add up to {n}" if as_sum else "degrees with an even sum"
        raise nx.ExceededMaxIterations(
            f"Could not create power law sequence: {tries} tries gave no {wanted}"
        )
    return values[:count]


def _least_degree(exponent: Any, mean: Any, most: Any, tol: float, max_iters: int) -> int:
    """The lower end of a power law that has this mean up to `most`, by bisection."""
    from scipy.special import zeta

    low, high, reached, steps = 1, most, 0.0, 0
    middle = (high - low) / 2 + low
    # Python's powers and a running sum give networkx's bits, on which the bisection turns.
    moments = np.array([degree ** (1 - exponent) for degree in range(1, most + 1)])
    while abs(reached - mean) > tol:
        if steps > max_iters:
            raise nx.ExceededMaxIterations(f"no min_degree gives average_degree = {mean}")
        reached = (moments[int(middle) - 1 :] / zeta(exponent, middle)).cumsum()[-1]
        low, high = (low, middle) if reached > mean else (middle, high)
        middle, steps = (high - low) / 2 + low, steps + 1
    return round(middle)
