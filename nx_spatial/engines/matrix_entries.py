"""The entries of an adjacency matrix, dense or sparse, as the edges of a graph."""

from collections.abc import Hashable
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from nx_spatial.core.graph.building import build_graph, require_graph_memory
from nx_spatial.core.graph.drafting import draft_of
from nx_spatial.core.types import Node


def square_size(A: Any) -> int:
    """The number of rows of a matrix, which must be square."""
    rows, columns = A.shape
    if rows != columns:
        raise nx.NetworkXError(f"Adjacency matrix not square: nx,ny={A.shape}")
    return rows


def fill_from_entries(
    G: nx.Graph,
    nodes: int | list[Node],
    rows: NDArray[Any],
    columns: NDArray[Any],
    values: NDArray[Any],
    names: list[Hashable],
    parallel_edges: bool,
) -> nx.Graph:
    """Fill a `fillable_graph` with an edge for each entry, whose value is stored under `names`.

    An undirected multigraph takes the upper triangle alone. With `parallel_edges`, a multigraph
    takes an integer as that many edges of value 1.
    """
    n = nodes if isinstance(nodes, int) else len(nodes)
    if G.is_multigraph() and not G.is_directed():
        upper = rows <= columns
        rows, columns, values = rows[upper], columns[upper], values[upper]
    if G.is_multigraph() and values.dtype.kind in "iu" and parallel_edges:
        counts = np.maximum(values, 0)
        require_graph_memory(G, n, counts.sum(dtype=float), edge_data=bool(names))
        counts = counts.astype(np.intp)
        rows, columns = rows.repeat(counts), columns.repeat(counts)
        values = np.ones(len(rows), int)
    if isinstance(nodes, int):
        return build_graph(G, n, rows, columns, edge_data=dict.fromkeys(names, values) or None)

    require_graph_memory(G, n, len(rows), edge_data=bool(names))
    labels = np.fromiter(nodes, object, n)
    with draft_of(G, kept=True) as draft:
        draft.add_nodes(nodes)
        data = {name: values.tolist() for name in names}
        draft.add_edges(labels.take(rows).tolist(), labels.take(columns).tolist(), None, data)
    return G
