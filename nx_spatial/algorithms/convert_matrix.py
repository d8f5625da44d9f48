"""A graph as a sparse matrix, and back."""

from collections.abc import Collection, Hashable
from itertools import chain
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import DTypeLike
from scipy.sparse import coo_array, issparse

from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.drafting import CUSTOM_STORAGE, fillable_graph
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.weights import BOOLEAN_WEIGHT
from nx_spatial.core.registry import Limit, implements
from nx_spatial.core.types import Node
from nx_spatial.engines.matrix_entries import fill_from_entries, square_size


def _subgraph_on(G: nx.Graph, nodelist: Collection[Node]) -> nx.Graph:
    if len(nodelist) == 0:
        raise nx.NetworkXError("nodelist has no nodes")
    if len(set(G.nbunch_iter(nodelist))) != len(nodelist):
        for node in nodelist:
            if node not in G:
                raise nx.NetworkXError(f"Node {node} in nodelist is not in G")
        raise nx.NetworkXError("nodelist contains duplicates.")
    return G.subgraph(nodelist) if len(nodelist) < len(G) else G


@implements(declines=(BOOLEAN_WEIGHT,))
def to_scipy_sparse_array(
    G: nx.Graph,
    nodelist: Collection[Node] | None = None,
    dtype: DTypeLike | None = None,
    weight: Hashable = "weight",
    format: str = "csr",
) -> Any:
    """SciPy is given the entries that networkx gives it, so types, order and zeros all agree."""
    if len(G) == 0:
        raise nx.NetworkXError("Graph has no nodes or edges")
    graph = adjacency(G if nodelist is None else _subgraph_on(G, nodelist))
    n, undirected = graph.csr.n, not graph.directed
    edges = EdgeTable(graph)
    tails, heads, values = edges.tails, edges.heads, edges.column(weight)
    if nodelist is not None:
        index = graph.numbers(nodelist).argsort().astype(np.int32)
        tails, heads = index.take(tails), index.take(heads)
    rows, columns, parts = [tails], [heads], [values]
    if undirected:
        # Every edge is entered both ways round, and then one of a loop's two entries is taken off.
        rows, columns, parts = [tails, heads], [heads, tails], [values, values]
        if len(loops := (tails == heads).nonzero()[0]):
            rows.append(ends := tails.take(loops))
            columns.append(ends)
            parts.append(
                [-values[i] for i in loops] if isinstance(values, list) else -values[loops]
            )
    values = list(chain(*parts)) if isinstance(values, list) else np.concatenate(parts)
    if isinstance(values, np.ndarray) and dtype is not None and np.dtype(dtype).kind in "iu":
        values = values.tolist()  # Only Python's numbers are checked against the type's range.

    at = np.concatenate(rows, dtype=np.intp), np.concatenate(columns, dtype=np.intp)
    matrix = coo_array((values, at), shape=(n, n), dtype=dtype)
    try:
        return matrix.asformat(format)
    except ValueError as error:
        raise nx.NetworkXError(f"Unknown sparse matrix format: {format}") from error


_NOT_SPARSE = Limit("a matrix that is not one of SciPy's", "A", lambda A: not issparse(A))


@implements(declines=(_NOT_SPARSE, CUSTOM_STORAGE))
def from_scipy_sparse_array(
    A: Any,
    parallel_edges: bool = False,
    create_using: Any = None,
    edge_attribute: Hashable = "weight",
) -> nx.Graph:
    G = fillable_graph(create_using)
    n = square_size(A)
    if A.format in ("csr", "csc"):
        major = np.arange(n).repeat(A.indptr[1:] - A.indptr[:-1])
        minor, values = A.indices[: len(major)], A.data[: len(major)]
        rows, columns = (major, minor) if A.format == "csr" else (minor, major)
    else:
        entries = A.tocoo()
        rows, columns, values = entries.row, entries.col, entries.data
    return fill_from_entries(G, n, rows, columns, values, [edge_attribute], parallel_edges)
