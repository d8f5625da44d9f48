"""Clustering coefficients of bipartite graphs."""

from collections.abc import Collection, Iterable
from functools import partial

import networkx as nx
import numpy as np

from _nx_spatial.neighborhoods.mean_overlap import MeanOverlap
from nx_spatial.algorithms.bipartite.basic import is_bipartite
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.runtime.threads import run_in_chunks
from nx_spatial.core.types import Node
from nx_spatial.engines.triangles.whole import square_counts, triangles

_MODES = {"dot": 0, "min": 1, "max": 2}
_DIRECTED = Limit("a directed graph", "G", lambda G: G.is_directed())
_LOOPS = Limit("loops")


@implements(note="This is also `bipartite.clustering`.")
def latapy_clustering(
    G: nx.Graph, nodes: Iterable[Node] | None = None, mode: str = "dot"
) -> dict[Node, float]:
    graph = adjacency(G)
    if not is_bipartite(G):
        raise nx.NetworkXError("Graph is not bipartite.")
    if mode not in _MODES:
        raise nx.NetworkXError(f"The mode must be 'dot', 'min' or 'max', not {mode!r}.")
    csr = graph.csr
    chosen = graph.nodes if nodes is None else list(dict.fromkeys(nodes))
    sources = np.arange(csr.n, dtype=np.int32) if nodes is None else graph.numbers(chosen)
    results, degrees = np.empty(csr.n), np.subtract(csr.start[1:], csr.start[:-1], dtype=float)
    steps = 3 * float(np.square(degrees).sum()) * len(chosen) / (csr.n or 1)
    worker = partial(MeanOverlap, csr, graph.directed, _MODES[mode], results)
    run_in_chunks(sources, 256, worker, steps=steps, label="clustering")
    values = results.take(sources)
    if graph.directed and np.isnan(values).any():
        raise ZeroDivisionError("A node two steps away has no successors to overlap with.")
    return dict(zip(chosen, values.tolist(), strict=True))


@implements(note="This is `bipartite.average_clustering`.")
def bipartite_average_clustering(
    G: nx.Graph, nodes: Collection[Node] | None = None, mode: str = "dot"
) -> float:
    values = latapy_clustering(G, nodes, mode)
    counted = values if nodes is None else nodes
    return sum(map(values.__getitem__, counted)) / len(counted)


@implements(declines=(_DIRECTED, _LOOPS))
def robins_alexander_clustering(G: nx.Graph) -> float:
    """The share of the paths of three edges that a fourth closes (Robins and Alexander, 2004)."""
    if len(G) < 4 or not (graph := adjacency(G)).csr.arcs:
        return 0
    tails, heads = graph.csr.sources(), graph.csr.target
    if (tails == heads).any():
        raise Declined(_LOOPS.reason)
    # Each edge is the middle of such a walk for any two further edges, and is met from both ends.
    onward = np.diff(graph.csr.start) - 1.0
    walks = float((onward.take(tails) * onward.take(heads)).sum()) / 2
    paths = walks - sum(triangles(graph))
    return float(square_counts(graph)[0].sum()) / paths if paths else 0
