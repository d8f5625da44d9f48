"""Totals of distances, with the values and the types that networkx gives them."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import networkx as nx
import numpy as np

from _nx_spatial.paths.path_search import PathSearch
from _nx_spatial.structure.components import connected_labels, strong_labels
from nx_spatial.core.graph.adjacency import Adjacency
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.types import KIND_FLOAT, KIND_INT, KIND_NUMPY, Floats, Indices, Node
from nx_spatial.engines.all_sources.totals import (
    FARTHEST,
    REACHED,
    RECIPROCAL,
    SUM,
    all_sources_totals,
)
from nx_spatial.engines.searches.components import is_connected, is_strongly_connected
from nx_spatial.engines.searches.setup import search_on_arrays

T = TypeVar("T")

_ROUNDING = 1e-9  # A greatest distance within this share of a whole number may be one.
_OVERFLOWS = 1e280  # A weight from which sums of distances might not be finite.


def is_order_dependent(graph: Adjacency) -> bool:
    """Whether the outcome depends on the very order of networkx's search.

    It does with negative or infinite weights, and where only some are NumPy's, since a distance's
    type is then that of the one path that was chosen.
    """
    weights = graph.weights
    return weights is not None and (
        weights.smallest < 0
        or weights.largest > _OVERFLOWS
        or (weights.mixed and weights.kind >= KIND_NUMPY and int(weights.kinds.min()) < KIND_NUMPY)
    )


def has_int_distances(graph: Adjacency) -> bool:
    """Whether all distances are Python ints, which no order of addition changes."""
    return graph.weights is None or (
        graph.weights.kind == KIND_INT and not is_order_dependent(graph)
    )


def is_all_reachable(G: nx.Graph) -> bool:
    """As `reaches_everywhere`, before any conversion. The null graph raises networkx's error."""
    return (is_strongly_connected if G.is_directed() else is_connected)(G)


def reaches_everywhere(graph: Adjacency) -> bool:
    """Whether every node has a path to every other."""
    return (strong_labels if graph.directed else connected_labels)(graph.csr)[0] <= 1


def search_from_each(
    graph: Adjacency, nodes: Iterable[Node], read: Callable[[Node, PathSearch], T]
) -> list[T]:
    """What `read` makes of networkx's own search from each node in turn."""
    nodes, results = list(nodes), []
    search = search_on_arrays(graph)
    with Progress("distances", len(nodes)) as progress:
        for node in nodes:
            results.append(read(node, search.run([node])))
            progress.advance()
    return results


def _as_kind(values: Floats, kind: int) -> list[Any]:
    """The values as Python's or NumPy's ints or floats, whichever `kind` says."""
    typed = values if kind & KIND_FLOAT else values.astype(np.int64)
    return list(typed) if kind & KIND_NUMPY else typed.tolist()


def distance_totals(
    graph: Adjacency,
    column: int,
    origins: Indices | None = None,
    *,
    typed: bool = False,
    unreachable: Exception | None = None,
) -> tuple[list[float], list[Any]]:
    """For each origin, how many nodes it reaches, and the `SUM` or the `FARTHEST` of its distances.

    Totals are NumPy's numbers where networkx's are. With `typed`, they are also ints where
    networkx's are, and then exact. `unreachable` is raised if an origin does not reach every node.
    """
    n, weights = graph.csr.n, graph.weights
    count = n if origins is None else len(origins)
    if is_order_dependent(graph):
        reached, totals, by_search = [0.0] * count, [0] * count, list(range(count))
    else:
        spares_work = count > 64 and (origins is None or not graph.directed)
        if unreachable and spares_work and not reaches_everywhere(graph):
            raise unreachable
        exact = column == FARTHEST and not has_int_distances(graph)
        table = all_sources_totals(graph.csr, not graph.symmetric, origins, exact=exact)
        reached, values = table[:, REACHED].tolist(), table[:, column]
        if unreachable and min(reached, default=n) < n:
            raise unreachable
        kind = KIND_INT if weights is None else weights.kind
        if weights is None or not typed:
            return reached, _as_kind(values, kind if typed else kind | KIND_FLOAT)
        # A search decides where the table cannot: zero, a whole number from mixed weights, and an
        # integer that a double does not hold.
        limit = np.inf if kind & KIND_FLOAT else 2.0**53
        undecided = ~((values > 0) & (values < limit))
        if weights.mixed:
            undecided |= np.abs(values - np.rint(values)) <= (_ROUNDING * values if exact else 0)
        by_search = np.flatnonzero(undecided).tolist()
        values[by_search] = 0
        totals = _as_kind(values, kind)

    if by_search:

        def read(_: Node, search: PathSearch) -> tuple[int, Any]:
            lengths = search.values()
            if unreachable and len(lengths) < n:
                raise unreachable
            return len(lengths), (sum if column == SUM else max)(lengths)

        nodes = graph.nodes if origins is None else [graph.nodes[v] for v in origins.tolist()]
        found = search_from_each(graph, [nodes[i] for i in by_search], read)
        for i, pair in zip(by_search, found, strict=True):
            reached[i], totals[i] = pair
    return reached, totals


def reciprocal_totals(
    graph: Adjacency, origins: Indices | None = None, destinations: Indices | None = None
) -> list[Any]:
    """For each origin, the sum of 1 / distance over the destinations.

    The weights must not be order-dependent, and those of an undirected graph must be symmetric.
    """
    table = all_sources_totals(graph.csr, graph.directed, origins, destinations, reciprocals=True)
    kind = KIND_INT if graph.weights is None else graph.weights.kind
    return [total or 0 for total in _as_kind(table[:, RECIPROCAL], kind | KIND_FLOAT)]
