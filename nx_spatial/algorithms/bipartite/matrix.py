"""The biadjacency matrix."""

from collections.abc import Collection, Hashable, Iterable
from itertools import chain, compress, repeat
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import DTypeLike
from scipy.sparse import coo_array

from _nx_spatial.bridge.edges import column, packed
from nx_spatial.core.graph.views import sides_of
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node


def _positions(order: Collection[Node], parameter: str) -> dict[Node, int]:
    positions = dict(zip(order, range(len(order)), strict=True))
    if len(positions) != len(order):
        raise nx.NetworkXError(f"Ambiguous ordering: `{parameter}` has a node more than once.")
    return positions


def _looked_up(nodes: Iterable[Node], positions: dict[Node, int]) -> Any:
    return np.fromiter(map(positions.get, nodes, repeat(-1)), np.intp)


def _lengths(mappings: list[Any]) -> Any:
    return np.fromiter(map(len, mappings), np.intp, len(mappings))


@implements()
def biadjacency_matrix(
    G: nx.Graph,
    row_order: Collection[Node],
    column_order: Collection[Node] | None = None,
    dtype: DTypeLike | None = None,
    weight: Hashable = "weight",
    format: str = "csr",
) -> Any:
    """SciPy is given the entries that networkx gives it, so types, order and zeros all agree."""
    if len(row_order) == 0:
        raise nx.NetworkXError("row_order is empty: the matrix needs at least one row.")
    row_of = _positions(row_order, "row_order")
    if column_order is None:
        column_order = list(set(G) - set(row_order))
    column_of = _positions(column_order, "column_order")

    adj = sides_of(G)[0]
    listed = list(G.nbunch_iter(row_order))
    neighbors = list(map(adj.__getitem__, listed))
    data = list(chain.from_iterable([row.values() for row in neighbors]))
    rows = _looked_up(listed, row_of).repeat(_lengths(neighbors))
    columns = _looked_up(chain.from_iterable(neighbors), column_of)
    kept = (rows | columns) >= 0
    if not (G.is_directed() or row_of.keys().isdisjoint(column_of.keys())):
        # An edge between two rows is entered once, in the earlier of them.
        as_row = _looked_up(column_of, row_of).take(columns)
        kept &= (as_row < 0) | (as_row >= rows)
    if not kept.all():
        rows, columns, data = rows[kept], columns[kept], list(compress(data, kept.tolist()))
    if G.is_multigraph():
        counts = _lengths(data)
        rows, columns = rows.repeat(counts), columns.repeat(counts)
        data = [edge for bundle in data for edge in bundle.values()]
    if not data and any(adj[node] for node in G):
        raise ValueError("No edge leads from a node of `row_order` to one of `column_order`.")
    values = column(data, weight, 1)
    # Only Python's numbers are checked against the range of a type that is asked for.
    entries = packed(values) if dtype is None else values
    at = (rows, columns) if data else ([], [])
    matrix = coo_array((entries, at), shape=(len(row_of), len(column_of)), dtype=dtype)
    try:
        return matrix.asformat(format)
    except ValueError as error:
        raise nx.NetworkXError(f"Unknown sparse array format: {format}") from error
