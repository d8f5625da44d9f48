"""What the power iterations share."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.centrality.power_iteration import PowerIteration
from nx_spatial.core.graph.adjacency import Adjacency, adjacency
from nx_spatial.core.graph.weights import FLOAT_MATRIX_ENTRY, MATRIX_ENTRY
from nx_spatial.core.registry import Declined
from nx_spatial.core.types import KIND_NUMPY, Floats, Node

_PYTHON_NUMBERS = frozenset({int, float, bool})
_NUMPY_NUMBERS = frozenset({np.int64, np.float64})


def as_float_matrix(G: nx.Graph, weight: Hashable, lenient: bool = True) -> Adjacency:
    """G with the entries of its adjacency matrix of floats; if `lenient`, from text too."""
    # With no attribute named, parallel edges still add up.
    name = object() if weight is None and G.is_multigraph() else weight
    try:
        graph = adjacency(G, name, MATRIX_ENTRY)
    except Declined:
        # networkx negates the weight of an undirected loop, in its own type, which may go wrong.
        if not lenient or (not G.is_directed() and any(G.has_edge(node, node) for node in G)):
            raise
        graph = adjacency(G, name, FLOAT_MATRIX_ENTRY)
    if graph.weights is not None and not np.isfinite(graph.weights.values).all():
        raise Declined("a weight is not a finite number")
    return graph


def iteration(graph: Adjacency, max_iter: int, tolerance: float) -> PowerIteration:
    """The iterations on a graph's matrix, which skip the weights if all are 1."""
    weights = graph.weights
    plain = weights is None or weights.smallest == weights.largest == 1
    csr = graph.topology.csr if plain else graph.csr
    return PowerIteration(csr, graph.directed, max_iter, tolerance)


def converged(steps: int, max_iter: int) -> int:
    """The steps that an iteration took; raises if it gave up."""
    if not steps:
        raise nx.PowerIterationFailedConvergence(max_iter)
    return steps


def has_numpy(numbers: Iterable[Any]) -> bool:
    """Whether any is a NumPy scalar. Declines those whose arithmetic is not that of doubles."""
    types = set(map(type, numbers)) - _PYTHON_NUMBERS
    if not types <= _NUMPY_NUMBERS:
        raise Declined("a number is neither an int nor a float")
    return bool(types)


class Support:
    """The nodes that an iteration on dicts runs over: the keys of its start, in their order."""

    def __init__(self, graph: Adjacency, start: Mapping[Node, Any] | None) -> None:
        self.graph = graph
        self.nodes = graph.nodes if start is None else list(start)
        self.indices = slice(None) if start is None else graph.numbers(self.nodes).astype(np.intp)
        if len(self.nodes) < graph.csr.n:
            inside = self.vector(1) > 0
            reached = graph.csr.target[inside.take(graph.csr.sources())]
            for outside in reached[~inside.take(reached)]:
                raise KeyError(graph.nodes[outside])

    def vector(self, values: Any) -> Floats:
        """One value for each of these nodes, or one for all, as an array over the whole graph."""
        vector = np.zeros(self.graph.csr.n)
        vector[self.indices] = values
        return vector

    def result(
        self, x: Floats, steps: int, first: list[Any] | None, added: list[Any] | None
    ) -> dict[Node, Any]:
        """`x` by node, with NumPy scalars wherever one has entered networkx's sums.

        They come from the weights, from the `first` vector, and from the one `added` at each step,
        which if it is None is the last step's.
        """
        values = x[self.indices].tolist()
        weights, csr = self.graph.weights, self.graph.csr
        given = [has_numpy(numbers or ()) for numbers in (first, added)]
        if any(given) or (weights is not None and weights.kind & KIND_NUMPY):
            marked, always = (
                self.vector([isinstance(it, np.generic) for it in numbers] if numbers else 0) > 0
                for numbers in (first, added)
            )
            sources = csr.sources()
            if weights is not None:
                numpy_arcs = (weights.kinds & KIND_NUMPY > 0) & (self.vector(1) > 0).take(sources)
                always.put(csr.target[numpy_arcs], True)
            for _ in range(steps):
                last, marked = marked, always | marked if added is None else always.copy()
                marked.put(csr.target[last.take(sources)], True)
                if (marked == last).all():
                    break
            marks = marked[self.indices].tolist()
            values = [np.float64(v) if mark else v for v, mark in zip(values, marks, strict=True)]
        return dict(zip(self.nodes, values, strict=True))
