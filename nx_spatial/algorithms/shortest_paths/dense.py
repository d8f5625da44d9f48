"""The matrix of all distances."""

from collections.abc import Callable, Collection, Hashable
from functools import partial

import networkx as nx
import numpy as np

from _nx_spatial.floyd_warshall import BLOCK, improve_rows, prepare_pivots
from nx_spatial.algorithms.shortest_paths.searching import search_on_arrays
from nx_spatial.core.adjacency import Adjacency, adjacency
from nx_spatial.core.memory import require_memory
from nx_spatial.core.progress import Progress
from nx_spatial.core.registry import Declined, implements, unusual_weights
from nx_spatial.core.threads import run_chunks
from nx_spatial.core.types import Counts, Floats, Node
from nx_spatial.core.versions import FLOYD_WARSHALL_REFUSES_NEGATIVE_CYCLES

_ROWS = 64  # in a chunk of work
# What the two methods cost for one row, in nanoseconds.
_PER_SUM, _PER_NODE_SEARCHED, _PER_ARC_SEARCHED = 0.04, 45, 2


@implements(declines=unusual_weights())
def floyd_warshall_numpy(
    G: nx.Graph, nodelist: Collection[Node] | None = None, weight: Hashable = "weight"
) -> Floats:
    """A large sparse graph without negative weights is searched from each node instead."""
    if nodelist is not None:
        if not len(nodelist) == len(G) == len(set(nodelist)):
            raise nx.NetworkXError("nodelist must contain every node in G with no repeats.")
        if strangers := set(nodelist).difference(G):
            raise nx.NetworkXError(f"Nodes {strangers} in nodelist is not in G")
    graph = adjacency(G, weight)
    n = graph.csr.n
    smallest = 1 if graph.weights is None else graph.weights.smallest
    if smallest == -np.inf:
        raise Declined("a weight is minus infinity")
    require_memory(8 * n * n, f"the matrix of distances between {n:,} nodes")

    place = np.arange(n)
    if nodelist is not None:
        place.put(graph.numbers(nodelist), np.arange(n))
    matrix = np.full((n, n), np.inf)
    search_cost = _PER_NODE_SEARCHED * n + _PER_ARC_SEARCHED * graph.csr.arcs
    if smallest >= 0 and search_cost < _PER_SUM * n * n:
        searcher = partial(_searcher, graph, place, matrix)
        run_chunks(-(-n // _ROWS), searcher, steps=n * search_cost, label="distances")
        return matrix

    weights = 1 if graph.weights is None else graph.weights.values
    matrix.put(place.take(graph.csr.sources()) * n + place.take(graph.csr.target), weights)
    _refuse_negative_cycles(matrix, smallest)
    np.fill_diagonal(matrix, 0)
    with Progress("distances", -(-n // BLOCK)) as progress:
        for first in range(0, n, BLOCK):
            _pass_block(matrix, first)
            progress.advance()
    _refuse_negative_cycles(matrix, smallest)
    return matrix


def _refuse_negative_cycles(matrix: Floats, smallest: float) -> None:
    if smallest < 0 and FLOYD_WARSHALL_REFUSES_NEGATIVE_CYCLES and matrix.diagonal().min() < 0:
        raise nx.NetworkXUnbounded("Negative cycle detected.")


def _pass_block(matrix: Floats, first: int) -> None:
    pivots = matrix[first : first + BLOCK].copy()
    prepare_pivots(pivots, first)

    def improve(chunk: int) -> None:
        improve_rows(matrix[chunk * _ROWS : (chunk + 1) * _ROWS], pivots, first)

    steps = _PER_SUM * matrix.size * len(pivots)
    run_chunks(-(-len(matrix) // _ROWS), lambda: improve, steps=steps, label="distances")


def _searcher(graph: Adjacency, place: Counts, matrix: Floats) -> Callable[[int], None]:
    search = search_on_arrays(graph)

    def fill(chunk: int) -> None:
        for source in range(chunk * _ROWS, min((chunk + 1) * _ROWS, len(place))):
            reached, distances = search.run((graph.nodes[source],)).arrays()
            matrix[place[source]][place.take(reached)] = distances

    return fill
