"""A graph as the community kernels take it, and what they leave to networkx."""

from collections.abc import Hashable
from math import inf
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.csr import Csr
from _nx_spatial.network import Network
from _nx_spatial.numbering import Numbering
from _nx_spatial.weights import WeightReader, Weights
from nx_spatial.core.adjacency import Topology, adjacency
from nx_spatial.core.registry import Declined, Limit, unusual_weights


def is_unusual_number(value: Any) -> bool:
    """Whether arithmetic on `value` may be other than that of a finite double."""
    return type(value) not in (int, float, np.float64, np.int64) or not abs(value) < 2**53


LIMITS = (*unusual_weights(), Limit("an unusual resolution", "resolution", is_unusual_number))


def read_network(
    G: nx.Graph, weight: Hashable, *, parallel: bool = True
) -> tuple[Numbering, Network]:
    """G's nodes and edges. Without `parallel`, edges have no weight and parallel ones are one."""
    sides: list[Any] = []
    for reverse in (False, True) if G.is_directed() else (False,):
        if parallel and G.is_multigraph():
            topology = adjacency(G, reverse=reverse).topology
            csr, weights = parallel_arcs(topology, weight)
        else:
            graph = adjacency(G, weight, reverse=reverse)
            topology, csr, weights = graph.topology, graph.csr, graph.weights
        if weights is not None and max(weights.largest, -weights.smallest) == inf:
            raise Declined("a weight is infinite")
        sides += csr, None if weights is None else weights.kinds
    return topology.numbering, Network(*sides)


def decline_unusual_weights(G: nx.Graph, weight: Hashable) -> None:
    """For a lazy function, which reads the graph only when its first result is asked for."""
    if weight is not None:
        read_network(G, weight)


def parallel_arcs(topology: Topology, weight: Hashable) -> tuple[Csr, Weights | None]:
    """A multigraph with one arc for each of its parallel edges."""
    bundles = [edges for row in topology.rows for edges in row.values()]
    ends = np.zeros(len(bundles) + 1, np.int32)
    counts = np.fromiter(map(len, bundles), np.int32, len(bundles))
    counts.cumsum(out=ends[1:])
    targets = topology.csr.target.repeat(counts)
    if weight is None:
        return Csr(ends[topology.csr.start], targets), None
    # To the reader each bundle is a row of simple edges.
    rows = [edges if type(edges) is dict else dict(edges) for edges in bundles]
    weights = Weights(WeightReader(weight, 1, False), rows, Csr(ends, targets))
    return Csr(ends[topology.csr.start], targets, weights.values), weights


def quotient(dividend: Any, divisor: Any) -> Any:
    """``dividend / divisor``: by zero an error, or with NumPy's numbers silently not finite."""
    if divisor:
        return dividend / divisor
    with np.errstate(all="ignore"):
        return dividend / divisor
