"""Triangles, squares and clustering of all nodes at once, on arrays and in node order."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from _nx_spatial.graph.csr import Csr
from _nx_spatial.graph.locality import ball_order
from _nx_spatial.graph.simple_graph import (
    on_both_arcs,
    oriented_by_degree,
    sum_at_ends,
    symmetrized,
    without_loops,
)
from _nx_spatial.structure.cluster_results import histograms, ratios
from _nx_spatial.structure.common_neighbors import BitRows, Intersector
from _nx_spatial.structure.squares import SquareCounter
from nx_spatial.core.graph.adjacency import Adjacency
from nx_spatial.core.runtime.threads import run_chunks
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Floats, Node
from nx_spatial.engines.triangles.local import neighbor_set


def _chunks(steps: float) -> int:
    return min(int(steps) // 250_000 + 1, 256)


def intersect(edges: Csr, rows: BitRows | Csr) -> Floats:
    """For each edge, the size of the overlap of its ends' rows, or their dot product."""
    size = rows.arcs if isinstance(rows, Csr) else rows.words
    steps = edges.arcs * (6 + size / (edges.n or 1))
    results, chunks = np.empty(edges.arcs), _chunks(steps)
    worker = partial(Intersector, edges, rows, results, chunks)
    run_chunks(chunks, worker, steps=steps, label="triangles")
    return results


def _bit_rows(csr: Csr) -> BitRows:
    # Where rows are long, numbering neighbors together packs them into fewer words.
    renumber = csr.n > tuning.triangles_renumber_above and csr.arcs > 16 * csr.n
    return BitRows(csr, ball_order(csr, 64) if renumber else None)


def _degrees(csr: Csr) -> Floats:
    return np.subtract(csr.start[1:], csr.start[:-1], dtype=np.float64)


class Undirected:
    """An undirected graph without its loops, in the forms that counting triangles needs."""

    def __init__(self, csr: Csr) -> None:
        self.csr = without_loops(csr)
        self.edges, self.rows = oriented_by_degree(self.csr), _bit_rows(self.csr)

    @cached_property
    def possible(self) -> Floats:
        """For each node, the most closed walks of three steps that its degree allows."""
        degrees = _degrees(self.csr)
        return degrees * (degrees - 1)

    def closed_walks(self) -> Floats:
        """For each node, twice the number of its triangles."""
        return sum_at_ends(self.edges, intersect(self.edges, self.rows))

    def triangles_by_arc(self) -> Floats:
        """For each arc of `csr`, the number of triangles on it."""
        return on_both_arcs(self.csr, self.edges, intersect(self.edges, self.rows))


class _Directed:
    """A directed graph as an undirected one whose weights, 1 or 2, count the directions."""

    def __init__(self, csr: Csr) -> None:
        self.csr = symmetrized(csr.with_weight(np.ones(csr.arcs)), add=True)
        self.edges = oriented_by_degree(self.csr)
        assert self.edges.weight is not None
        self.directions = self.edges.weight
        arcs = sum_at_ends(self.edges, self.directions)
        self.possible = 2 * (arcs * (arcs - 3) + 2 * _degrees(self.csr))

    def closed_walks(self) -> Floats:
        return _weighted_walks(self.csr, self.edges)


def _weighted_walks(csr: Csr, edges: Csr) -> Floats:
    """The diagonal of the cube of a symmetric matrix."""
    assert edges.weight is not None
    return sum_at_ends(edges, intersect(edges, csr) * edges.weight)


def _prepared(graph: Adjacency) -> Undirected | _Directed:
    if graph.directed:
        return graph.topology.derived(_Directed)
    return graph.topology.derived(Undirected)


def _coefficients(walks: Floats, possible: Floats) -> list[float]:
    return ratios(walks, np.where(walks, possible, walks))


def triangles(graph: Adjacency) -> list[int]:
    return (_prepared(graph).closed_walks().astype(np.int64) >> 1).tolist()


def clustering(graph: Adjacency) -> list[float]:
    prepared = _prepared(graph)
    return _coefficients(prepared.closed_walks(), prepared.possible)


def weighted_clustering(graph: Adjacency, in_order: Callable[[Node], float]) -> list[float]:
    """`in_order` gives the value of a node whose triangles all but cancel."""

    def walks_over(roots: Floats) -> Floats:
        csr = graph.csr.with_weight(roots)
        csr = symmetrized(csr, add=True) if graph.directed else without_loops(csr)
        return _weighted_walks(csr, oriented_by_degree(csr))

    weights = graph.weights
    assert weights is not None
    roots = np.cbrt(weights.values / weights.largest)
    walks = walks_over(roots)
    values = _coefficients(walks, _prepared(graph).possible)
    # Sums of 1, 0 and -1 are exact in any order.
    if weights.smallest < 0 < weights.largest and (np.sign(roots) != roots).any():
        for v in np.flatnonzero(np.abs(walks) < 1e-5 * walks_over(np.abs(roots))).tolist():
            values[v] = in_order(graph.nodes[v])
    return values


def transitivity(graph: Adjacency) -> float:
    prepared = _prepared(graph)
    if isinstance(prepared, Undirected):
        closed, possible = prepared.closed_walks().sum(), prepared.possible
    else:
        successors = graph.topology.derived(without_loops)
        closed = (intersect(prepared.edges, _bit_rows(successors)) * prepared.directions).sum()
        degrees = _degrees(successors)
        possible = degrees * (degrees - 1)
    return float(closed / possible.sum()) if closed else 0


def generalized_degree(graph: Adjacency) -> list[Counter[int]]:
    topology = graph.topology
    prepared = topology.derived(Undirected)
    neighbors = map(neighbor_set, topology.rows, graph.nodes)
    counts = prepared.triangles_by_arc()
    return histograms(topology.node_index, prepared.csr, counts, neighbors, Counter)


def square_counts(graph: Adjacency) -> tuple[Floats, Floats]:
    """For each node, the squares through it, and the most that there could be."""
    csr, back, order = without_loops(graph.csr), None, None
    if graph.directed:
        back = csr.transposed()
    else:
        order = _degrees(csr).argsort(kind="stable").astype(np.int32)
        csr = csr.renumbered(order).transposed()
    steps = 2 * csr.arcs * csr.arcs / (csr.n or 1)
    chunks = _chunks(steps)
    counters: list[SquareCounter] = []

    def new_counter() -> SquareCounter:
        counters.append(counter := SquareCounter(csr, back, chunks))
        return counter

    run_chunks(chunks, new_counter, steps=steps, label="squares")
    squares, potential = counters[0].squares, counters[0].potential
    for counter in counters[1:]:
        squares += counter.squares
        potential += counter.potential
    if order is not None:
        squares[order], potential[order] = squares.copy(), potential.copy()
    return squares, potential


def square_clustering(graph: Adjacency) -> list[float]:
    squares, potential = square_counts(graph)
    return ratios(squares, potential - squares)
