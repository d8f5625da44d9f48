"""The bounds on eccentricity of networkx's ``usebounds``, step for step and so rounded alike."""

from collections.abc import Callable
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from _nx_spatial.bridge.weights import box
from nx_spatial.core.graph.adjacency import Adjacency


def _greater(first: NDArray[Any], second: NDArray[Any]) -> NDArray[Any]:
    """As the built-in `max`, which keeps the first on a tie or a NaN."""
    return np.where(second > first, second, first)


@np.errstate(over="ignore", invalid="ignore")
def as_networkx_bounds(G: nx.Graph, graph: Adjacency, measure: str, run: Callable[..., Any]) -> Any:
    """The diameter, radius, periphery or center that networkx's ``usebounds`` gives.

    With float weights its answer is decided by the rounding of its bounds, so by which nodes it
    searches from; this takes the same steps. `run` is Dijkstra's search from a list of sources.
    Where rounding would keep networkx in an endless loop, the result is None.
    """
    assert graph.weights is not None
    # Arrays of Python objects keep the type of each number, where that can differ.
    plain = graph.weights.smallest > 0 and not graph.weights.mixed and len(graph.nodes) > 1
    dtype = float if plain else object
    n = graph.csr.n
    degrees = np.array([degree for _, degree in G.degree])
    lower, upper = np.zeros(n, dtype), np.full(n, np.inf, dtype)
    least_lower = least_upper = np.inf
    most_lower: Any = 0
    most_upper: Any = 0

    undecided = set(graph.nodes)
    rest = graph.numbers(undecided).astype(np.intp)
    source, searched, idle, high = int(degrees.argmax()), set(), 0, False
    while len(rest):
        reached, found = (search := run([graph.nodes[source]])).arrays()
        if len(reached) < n:
            raise nx.NetworkXError("Cannot compute metric because graph is not connected.")
        distances = np.empty(n, dtype)
        reached = reached.astype(np.intp)
        distances[reached] = found if plain else search.values()
        radius = distances[reached].max(keepdims=True)  # A bare NumPy number would lose its type.
        near = distances[rest]
        low = lower[rest] = _greater(lower[rest], _greater(near, radius - near))
        top = upper[rest] = np.minimum(upper[rest], radius + near)
        least_lower = min(low[::-1].min(), least_lower)
        most_lower = max(low[::-1].max(), most_lower)
        least_upper = min(top[::-1].min(), least_upper)
        most_upper = max(top[::-1].max(), most_upper)

        if measure == "diameter":
            out = (top <= most_lower) & (2 * low >= most_upper)
        elif measure == "radius":
            out = (low >= least_upper) & (top + 1 <= 2 * least_lower)
        elif measure == "periphery":
            out = (top < most_lower) & ((low > most_upper) | (most_lower == most_upper))
        else:
            out = (low > least_upper) & ((top + 1 < 2 * least_lower) | (least_lower == least_upper))
        decided = {graph.nodes[v] for v in rest[out | (low == top)].tolist()}
        idle = idle + 1 if source in searched and not decided else 0
        if idle > 3:
            return None
        searched.add(source)
        undecided -= decided
        rest, high = graph.numbers(undecided).astype(np.intp), not high
        if len(rest):
            bound = upper[rest] if high else lower[rest]
            is_best = bound == (bound.max() if high else bound.min())
            source = int(rest[np.where(is_best, degrees[rest], -1).argmax()])

    extreme = most_lower if measure in ("diameter", "periphery") else least_upper
    if measure in ("diameter", "radius"):
        return box(extreme, graph.weights.kind) if plain else extreme
    bounds = lower if measure == "periphery" else upper
    return [graph.nodes[v] for v in np.flatnonzero(bounds == extreme).tolist()]
