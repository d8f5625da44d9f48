"""Random graphs with given degrees."""

from operator import index
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.generators.inhomogeneous import chung_lu_edges
from nx_spatial.core.graph.building import build_graph, require_graph_memory
from nx_spatial.core.graph.drafting import blank_graph
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.core.types import Indices
from nx_spatial.engines.random_graphs.classic import NO_EDGES, ODD_NUMBERS, require_doubles

_ODD_WEIGHTS = Limit("weights that are NaN, or beyond 2**53")


def _degrees(sequence: Any) -> list[int]:
    return [degree if degree > 0 else 0 for degree in map(index, sequence)]


def _shuffled_stubs(degrees: list[int], seed: Any) -> Indices:
    stubs = np.arange(len(degrees), dtype=np.int32).repeat(degrees)
    stream_of(seed).shuffle(stubs)
    return stubs


@implements()
def configuration_model(deg_sequence: Any, create_using: Any = None, seed: Any = None) -> nx.Graph:
    """As in networkx, a negative degree counts as none."""
    if sum(deg_sequence) % 2 != 0:
        raise nx.NetworkXError("Invalid degree sequence: sum of degrees must be even, not odd")
    G = blank_graph(create_using, nx.MultiGraph)
    if G.is_directed():
        raise nx.NetworkXNotImplemented("not implemented for directed graphs")
    n, degrees = len(deg_sequence), _degrees(deg_sequence)
    m = sum(degrees) // 2
    require_graph_memory(G, n, m)
    stubs = _shuffled_stubs(degrees, seed)
    return build_graph(G, n, stubs[:m], stubs[m : 2 * m])


@implements()
def directed_configuration_model(
    in_degree_sequence: Any, out_degree_sequence: Any, create_using: Any = None, seed: Any = None
) -> nx.Graph:
    """As in networkx, a node that has only an in-degree is added with its first edge."""
    if sum(in_degree_sequence) != sum(out_degree_sequence):
        raise nx.NetworkXError("the in-degrees and the out-degrees must have equal sums")
    n, G = len(out_degree_sequence), blank_graph(create_using, nx.MultiDiGraph)
    if n == 0:
        return G
    outward, inward = _degrees(out_degree_sequence), _degrees(in_degree_sequence)
    require_graph_memory(G, n, max(sum(outward), sum(inward)))
    tails, heads = _shuffled_stubs(outward, seed), _shuffled_stubs(inward, seed)
    tails, heads = tails[: len(heads)], heads[: len(tails)]
    if len(inward) <= n:
        return build_graph(G, n, tails, heads)
    nodes = [*range(n), *dict.fromkeys(heads[heads >= n].tolist())]
    index_of = np.empty(len(inward), np.int32)
    index_of[nodes] = np.arange(len(nodes))
    return build_graph(G, nodes, tails, index_of[heads])


@implements(declines=(ODD_NUMBERS, _ODD_WEIGHTS))
def expected_degree_graph(w: Any, seed: Any = None, selfloops: bool = True) -> nx.Graph:
    """As in networkx, a probability too small to change ``1 - p`` is a ZeroDivisionError."""
    n, G, given = len(w), nx.Graph(), list(w)
    require_doubles(given)
    if n == 0 or (largest := max(given)) == 0:
        return build_graph(G, n, *NO_EDGES)
    total = sum(given)
    if total != total or not (min(given) > -(2**53) and largest < 2**53):
        raise Declined(_ODD_WEIGHTS.reason)
    weights = np.array(given, float)
    if n > 100:
        require_graph_memory(G, n, float(weights.clip(0, n).sum()) / 2)
    order = (-weights).argsort(kind="stable").astype(np.int32)
    edges = chung_lu_edges(stream_of(seed), weights.take(order), order, 1 / total, selfloops)
    return build_graph(G, n, *edges)
