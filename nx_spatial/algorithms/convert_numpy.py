"""A graph as a NumPy array, and back."""

from collections.abc import Callable, Collection, Hashable
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from _nx_spatial.bridge.draft import EdgeColumns, mapped
from _nx_spatial.bridge.edges import column, packed
from nx_spatial.core.graph.drafting import CUSTOM_STORAGE, TWO_SIDED_VIEW, fillable_graph
from nx_spatial.core.graph.internals import successor_dict
from nx_spatial.core.graph.weights import BOOLEAN_WEIGHT
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.types import Node
from nx_spatial.engines.matrix_entries import fill_from_entries, square_size

_NO_EDGE_LISTED = Limit("a `nodelist` that leaves a multigraph no edges")
_UNUSUAL_ARRAY = Limit(
    "anything but a plain array of numbers, in double precision at most",
    "A",
    lambda A: type(A) is not np.ndarray or A.dtype.char not in "?bBhHiIlLqQefdFD",
)


@implements(declines=(BOOLEAN_WEIGHT, TWO_SIDED_VIEW, _NO_EDGE_LISTED))
def to_numpy_array(
    G: nx.Graph,
    nodelist: Collection[Node] | None = None,
    dtype: Any = None,
    order: Any = None,
    multigraph_weight: Callable[[list[Any]], Any] = sum,
    weight: Hashable = "weight",
    nonedge: Any = 0.0,
) -> NDArray[Any]:
    n = len(G if nodelist is None else nodelist)
    index = dict(zip(G if nodelist is None else nodelist, range(n), strict=True))
    if nodelist is not None and (absent := {node for node in index if node not in G}):
        raise nx.NetworkXError(f"Nodes {absent} in nodelist is not in G")
    if len(index) < n:
        raise nx.NetworkXError("nodelist contains duplicates.")
    A, adj = _full((n, n), nonedge, dtype, order), successor_dict(G)
    if n == 0 or not any(adj.values()):
        return A
    if A.dtype.names and weight is not None:
        raise ValueError("Specifying `weight` not supported for structured dtypes; pass None.")
    fields = dtype.names if A.dtype.names else ()
    if fields and G.is_multigraph():
        raise nx.NetworkXError("Structured arrays are not supported for MultiGraphs")

    if n < len(G):
        adj = {u: {v: edge for v, edge in adj[u].items() if v in index} for u in index}
    pairs = EdgeColumns(adj, G.is_directed(), False)  # A multigraph's `data` are its bundles.
    rows = np.asarray(packed(mapped(pairs.tails, index)), np.intp)
    columns = np.asarray(packed(mapped(pairs.heads, index)), np.intp)
    for target, name in [(A[field], field) for field in fields] or [(A, weight)]:
        if not G.is_multigraph():
            values = column(pairs.data, name, 1.0)
        elif not pairs.data:
            raise Declined(_NO_EDGE_LISTED.reason)
        else:
            values = [
                multigraph_weight([data.get(name, 1.0) for data in bundle.values()])
                for bundle in pairs.data
            ]
        # Cast to another type, an array would not raise the errors that a list does.
        target[rows, columns] = packed(values) if target.dtype == np.float64 else values
        if not G.is_directed():
            target[columns, rows] = target[rows, columns]
    return A


def _full(shape: tuple[int, int], value: Any, dtype: Any, order: Any) -> NDArray[Any]:
    """``numpy.full``, but zeros come from the system, which spares a pass over the matrix."""
    if repr(value) == "0.0" and np.dtype(dtype).kind in "biufc":
        return np.zeros(shape, dtype, order)
    return np.full(shape, value, dtype, order)


@implements(declines=(_UNUSUAL_ARRAY, CUSTOM_STORAGE))
def from_numpy_array(
    A: NDArray[Any],
    parallel_edges: bool = False,
    create_using: Any = None,
    edge_attr: Hashable = "weight",
    *,
    nodelist: Collection[Node] | None = None,
    nonedge: Any = 0,
) -> nx.Graph:
    G = fillable_graph(create_using)
    if A.ndim != 2:
        raise nx.NetworkXError(f"Input array must be 2D, not {A.ndim}")
    n = square_size(A)
    if nodelist is not None and len(nodelist) != n:
        raise ValueError("nodelist must have the same length as A.shape[0]")

    present = ~np.isnan(A) if nonedge != nonedge else np.not_equal(A, nonedge)
    rows, columns = np.divmod(present.ravel().nonzero()[0], n)
    values = A[rows, columns]
    mirrored = nodelist is None and not G.is_directed() and np.ndim(nonedge) == 0
    if mirrored and values.tobytes() == A[columns, rows].tobytes():
        upper = rows <= columns  # The lower triangle would only repeat these edges.
        rows, columns, values = rows[upper], columns[upper], values[upper]
    names = [] if edge_attr in (False, None) else [edge_attr]
    nodes = n if nodelist is None else list(nodelist)
    return fill_from_entries(G, nodes, rows, columns, values, names, parallel_edges)
