"""Rewired references, and the small-world coefficients that compare a graph with them."""

from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.generators.rewiring import Rewiring
from nx_spatial.algorithms.cluster import average_clustering, transitivity
from nx_spatial.algorithms.shortest_paths.average import average_shortest_path_length
from nx_spatial.core.graph.adjacency import TWO_ORDERS, Adjacency, adjacency
from nx_spatial.core.graph.building import build_graph
from nx_spatial.core.graph.internals import edits_its_dicts, node_dict, successor_dict
from nx_spatial.core.registry import MERGED_DIRECTIONS, Limit, implements
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.engines.random_graphs.arguments import require_swappable
from nx_spatial.engines.random_graphs.classic import NO_EDGES

#: How many swaps are tried between two reports of progress.
_BATCH = 50_000
_NO_HANG = "Raises NetworkXError for a star or a triangle, where networkx would never return."
_OWN_EDITING = Limit(
    "a graph class that overrides how it is edited or copied",
    "G",
    lambda G: not edits_its_dicts(G.__class__),
)


def _copy_to_rewire(graph: Adjacency) -> Rewiring:
    copy = Rewiring(graph.csr, reorder=True)
    require_swappable(graph.csr.n, copy.edges, "that")  # Spelled as networkx's tests expect it.
    return copy


def _rewire(copy: Rewiring, niter: int, connectivity: bool, seed: Any) -> Rewiring:
    """Try `niter` swaps for each edge, each with about as many attempts as the mean degree."""
    n, m = copy.n, copy.edges
    rounds, attempts = len(range(niter * m)), int(n * m / (n * (n - 1) / 2))
    if rounds and attempts:
        if not copy.can_swap:
            raise nx.NetworkXError("No edges can be swapped: every two of them share a node.")
        stream = stream_of(seed)
        with Progress("edge swaps", rounds) as progress:
            for done in range(0, rounds, _BATCH):
                batch = min(_BATCH, rounds - done)
                copy.swap(stream, batch, attempts, connectivity)
                progress.advance(batch)
    return copy


def _randomized(graph: Adjacency, niter: int, connectivity: bool, seed: Any) -> Rewiring:
    return _rewire(_copy_to_rewire(graph), niter, connectivity, seed)


def _latticized(graph: Adjacency, niter: int, D: Any, connectivity: bool, seed: Any) -> Rewiring:
    copy, n = _copy_to_rewire(graph), graph.csr.n
    is_array = type(D) in (np.ndarray, np.matrix) and D.dtype == float and D.shape == (n, n)
    copy.toward_lattice(np.ascontiguousarray(D) if is_array else D, is_array)
    return _rewire(copy, niter, connectivity, seed)


def _as_graph(copy: Rewiring, G: nx.Graph, graph: Adjacency, cls: type[nx.Graph]) -> nx.Graph:
    """The rewired copy of G, with G's attributes."""
    H = build_graph(cls(), graph.nodes, *NO_EDGES, node_data=list(node_dict(G).values()))
    H.graph.update(G.graph)
    copy.write(graph.nodes, graph.topology.rows, list(successor_dict(H).values()), copy_data=True)
    return H


@implements(declines=(_OWN_EDITING, MERGED_DIRECTIONS, TWO_ORDERS), note=_NO_HANG)
def random_reference(
    G: nx.Graph, niter: int = 1, connectivity: bool = True, seed: Any = None
) -> nx.Graph:
    """As in networkx, an edge that was swapped loses its attributes, even if it was put back."""
    graph = adjacency(G)
    return _as_graph(_randomized(graph, niter, connectivity, seed), G, graph, G.__class__)


@implements(declines=(_OWN_EDITING, MERGED_DIRECTIONS, TWO_ORDERS), note=_NO_HANG)
def lattice_reference(
    G: nx.Graph, niter: int = 5, D: Any = None, connectivity: bool = True, seed: Any = None
) -> nx.Graph:
    """The default `D`, the distances along a ring, is never stored, so memory is O(n + m)."""
    graph = adjacency(G)
    return _as_graph(_latticized(graph, niter, D, connectivity, seed), G, graph, G.__class__)


@implements(declines=(TWO_ORDERS,), note=_NO_HANG)
def sigma(G: nx.Graph, niter: int = 100, nrand: int = 10, seed: Any = None) -> float:
    """The references are made one after another, since they share one random stream."""
    graph = adjacency(G)
    clusterings, lengths = [], []
    with Progress("random references", nrand) as progress:
        for _ in range(nrand):
            reference = _as_graph(_randomized(graph, niter, True, seed), G, graph, nx.Graph)
            clusterings.append(transitivity(reference))
            lengths.append(average_shortest_path_length(reference))
            progress.advance()
    clustering, length = transitivity(G), average_shortest_path_length(G)
    return float((clustering / np.mean(clusterings)) / (length / np.mean(lengths)))


@implements(declines=(TWO_ORDERS,), note=_NO_HANG)
def omega(G: nx.Graph, niter: int = 5, nrand: int = 10, seed: Any = None) -> float:
    """The references are made one after another, since they share one random stream."""
    graph = adjacency(G)
    clusterings, lengths = [average_clustering(G)], []
    with Progress("random and lattice references", nrand) as progress:
        for _ in range(nrand):
            reference = _as_graph(_randomized(graph, 2 * niter, True, seed), G, graph, nx.Graph)
            lengths.append(average_shortest_path_length(reference))
            lattice = _as_graph(_latticized(graph, niter, None, True, seed), G, graph, nx.Graph)
            clusterings.append(average_clustering(lattice))
            progress.advance()
    length = average_shortest_path_length(G)
    return float(np.mean(lengths) / length - clusterings[0] / max(clusterings))
