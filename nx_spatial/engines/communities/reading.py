"""A graph as the community kernels take it, and what they leave to networkx."""

from collections.abc import Hashable
from math import inf
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.batch_weights import Weights
from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.community.quotient_graph import QuotientGraph
from _nx_spatial.graph.csr import Csr
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.weights import MATRIX_ENTRY
from nx_spatial.core.registry import Declined, Limit
from nx_spatial.core.types import KIND_FLOAT, KIND_INT, KIND_NUMPY


def is_unusual_number(value: Any) -> bool:
    """Whether arithmetic on `value` may be other than that of a finite double."""
    return type(value) not in (int, float, np.float64, np.int64) or not abs(value) < 2**53


LIMITS = (*MATRIX_ENTRY.declines(), Limit("an unusual resolution", "resolution", is_unusual_number))


def read_quotient_graph(
    G: nx.Graph, weight: Hashable, resolution: float | None = None, *, parallel: bool = True
) -> tuple[NodeIndex, QuotientGraph]:
    """G's nodes and edges. Without `parallel`, edges have no weight and parallel ones are one.

    A caller that multiplies degrees gives the `resolution` by which it multiplies them too.
    """
    arrays: list[Any] = []
    for reverse in (False, True) if G.is_directed() else (False,):
        if parallel and G.is_multigraph():
            graph = adjacency(G, reverse=reverse)
            edges = EdgeTable(graph, both_ways=True)
            weights = None if weight is None else edges.weights(weight, MATRIX_ENTRY)
            csr = edges.to_csr(None if weights is None else weights.values)
        else:
            graph = adjacency(G, weight, MATRIX_ENTRY, reverse=reverse)
            csr, weights = graph.csr, graph.weights
        if weights is not None and max(weights.largest, -weights.smallest) == inf:
            raise Declined("a weight is infinite")
        arrays += csr, None if weights is None else weights.kinds
    if resolution is not None and not _has_exact_products(G, csr, weights, resolution):
        raise Declined("products of the integer weights and resolution are too large")
    return graph.topology.node_index, QuotientGraph(*arrays)


def _has_exact_products(G: nx.Graph, csr: Csr, weights: Weights | None, resolution: float) -> bool:
    """Whether the kernels get networkx's value for the resolution times two sums of degrees.

    They round large products of integers as Python does. They do not follow NumPy's integers as
    those overflow, nor which sums of a mix of integers and floats are still integers.
    """
    factor = 1 if isinstance(resolution, float) else max(abs(int(resolution)), 1)
    if 2 * factor * csr.n**2 >= 2**53:
        return False
    kind, total = KIND_INT, 2.0 * csr.arcs
    if weights is not None:
        kind, total = weights.kind, total * max(weights.largest, -weights.smallest, 0)
    if factor * total * total < 2**53:
        return True
    if weights is not None:
        total = 2 * float(abs(weights.values[weights.kinds & KIND_FLOAT == 0]).sum())
    if kind & KIND_FLOAT and (factor > 1 or G.is_directed()):
        return factor * total * total < 2**53
    wraps = kind & KIND_NUMPY or isinstance(resolution, np.integer)
    return factor * total < 2**53 and factor * total * total < (2**63 if wraps else 2**100)


def decline_unusual_weights(G: nx.Graph, weight: Hashable, resolution: float | None = None) -> None:
    """For a lazy function, which reads the graph only when its first result is asked for."""
    if weight is not None or (resolution is not None and abs(resolution) > 1):
        read_quotient_graph(G, weight, resolution)


def divide(dividend: Any, divisor: Any) -> Any:
    """``dividend / divisor``: by zero an error, or with NumPy's numbers silently not finite."""
    if divisor:
        return dividend / divisor
    with np.errstate(all="ignore"):
        return dividend / divisor
