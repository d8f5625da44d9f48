"""The order of contraction: nodes of low degree first, then a nested dissection of the rest."""

from collections.abc import Callable

import numpy as np

from _nx_spatial.graph.csr import Csr
from _nx_spatial.hierarchy.dissection import Dissector
from _nx_spatial.hierarchy.elimination import eliminate_independent
from nx_spatial.core.runtime.threads import run_chunks
from nx_spatial.core.types import Flags, Indices

Part = tuple[int, int]  # The first rank, and the size.

# Up to degree 3, elimination enlarges no separator: the node can give way to one of its neighbors.
# Going on to 6 halves the time of the dissection, and adds 1 to 4% to the arcs on road networks.
_PEELED_DEGREES = (2, 3, 4, 6)
_LEAST_PEELED_SHARE = 0.05
_HUB_DEGREE_RATIO = 8
_PARTS_FOR_THREADS = 16
_NANOSECONDS_PER_NODE = 500


def contraction_order(graph: Csr, widest: int) -> Indices | None:
    """An order for a simple undirected graph, or None if a separator exceeds `widest` nodes."""
    nodes = np.arange(graph.n, dtype=np.int32)
    peeled = []
    for degree in _PEELED_DEGREES:
        while before := graph.n:
            kept, graph = eliminate_independent(graph, degree)
            peeled.append(nodes.compress(~kept))
            nodes = nodes.compress(kept)
            if before - graph.n < _LEAST_PEELED_SHARE * before:
                break
    order = _nested_dissection(graph, widest)
    return None if order is None else np.concatenate([*peeled, nodes.take(order)])


def _hubs(graph: Csr) -> Flags:
    """The nodes of far more than the mean degree, such as a depot joined to every customer.

    They would bend the axes of every cut, so they go last, if they are as few as a small separator.
    """
    hubs = np.diff(graph.start) > _HUB_DEGREE_RATIO * graph.arcs / max(graph.n, 1)
    return hubs if np.count_nonzero(hubs) ** 2 <= graph.n else np.zeros_like(hubs)


def _nested_dissection(graph: Csr, widest: int) -> Indices | None:
    """Large parts are cut level by level, and each small one is finished by one thread."""
    hubs = _hubs(graph)
    order = np.argsort(hubs, kind="stable").astype(np.int32)
    rank = np.empty_like(order)
    rank.put(order, np.arange(graph.n, dtype=np.int32))
    small = graph.n // _PARTS_FOR_THREADS

    def cut(parts: list[Part]) -> list[Part] | None:
        results: list[list[Part] | None] = []

        def new_worker() -> Callable[[int], list[Part] | None]:
            dissector = Dissector(graph, order, rank, parts[0][1], widest)
            return lambda i: dissector.dissect(*parts[i], parts[0][1] <= small)

        steps = _NANOSECONDS_PER_NODE * sum(size for _, size in parts)
        run_chunks(len(parts), new_worker, results.append, steps=steps, label="ordering")
        return None if None in results else [part for found in results for part in found or ()]

    waiting = [(0, graph.n - int(hubs.sum()))] if graph.n else []
    while waiting:
        waiting.sort(key=lambda part: -part[1])
        count = sum(size > small for _, size in waiting) or len(waiting)
        if (found := cut(waiting[:count])) is None:
            return None
        waiting[:count] = found
    return order
