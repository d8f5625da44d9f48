"""A graph as a table of edges, and back."""

from collections.abc import Hashable
from itertools import chain
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.edges import column, packed
from nx_spatial.core.graph.drafting import CUSTOM_STORAGE, draft_of, edge_columns, fillable_graph
from nx_spatial.core.graph.internals import successor_dict
from nx_spatial.core.registry import Limit, implements


def _has_unhashable_name(edge_attr: Any) -> bool:
    names = edge_attr if isinstance(edge_attr, list | tuple) else [edge_attr]
    return not all(isinstance(name, Hashable) for name in names)


_ODD_NAME = Limit("a column's name that cannot be hashed", "edge_attr", _has_unhashable_name)


@implements(declines=(_ODD_NAME, CUSTOM_STORAGE))
def from_pandas_edgelist(
    df: Any,
    source: Hashable = "source",
    target: Hashable = "target",
    edge_attr: Any = None,
    create_using: Any = None,
    edge_key: Hashable = None,
) -> nx.Graph:
    G = fillable_graph(create_using)
    keyed = G.is_multigraph() and edge_key is not None
    values = None
    if edge_attr is not None:
        values = _attribute_columns(df, edge_attr, [source, target, edge_key][: 2 + keyed])
    try:
        keys = _cells(df[edge_key]) if keyed else None
    except (KeyError, TypeError) as error:
        if edge_attr is None:
            raise
        raise nx.NetworkXError(f"Invalid edge_key argument: {edge_key}") from error
    with draft_of(G, kept=G is create_using) as draft:
        draft.add_edges(_cells(df[source]), _cells(df[target]), keys, values)
    return G


def _attribute_columns(df: Any, edge_attr: Any, taken: list[Hashable]) -> dict[Hashable, list[Any]]:
    if edge_attr is True:
        names = [name for name in df.columns if name not in taken]
    else:
        names = list(edge_attr) if isinstance(edge_attr, list | tuple) else [edge_attr]
    if not names:
        raise nx.NetworkXError("Invalid edge_attr argument: No columns found with name: []")
    try:
        return {name: _cells(df[name]) for name in names}
    except (KeyError, TypeError) as error:
        raise nx.NetworkXError(f"Invalid edge_attr argument: {edge_attr}") from error


def _cells(series: Any) -> list[Any]:
    """The objects that iterating over a column gives, all at once where its type allows."""
    import pandas as pd

    if type(series) is pd.Series:
        dtype = series.dtype
        if isinstance(dtype, np.dtype) and dtype.kind in "biufcO":
            return series.tolist()
        if isinstance(dtype, pd.StringDtype):
            return np.asarray(series.array, object).tolist()
    return list(series)


@implements()
def to_pandas_edgelist(
    G: nx.Graph,
    source: Hashable = "source",
    target: Hashable = "target",
    nodelist: Any = None,
    dtype: Any = None,
    edge_key: Hashable = None,
) -> Any:
    import pandas as pd

    adj = successor_dict(G)
    rows = None if nodelist is None else {node: adj[node] for node in G.nbunch_iter(nodelist)}
    edges = edge_columns(G, rows)
    table = {source: edges.tails, target: edges.heads}
    roles = [("Source", source), ("Target", target)]
    if G.is_multigraph() and edge_key is not None:
        # networkx lists the keys of all edges, whatever the `nodelist`.
        table[edge_key] = (edges if rows is None else edge_columns(G)).keys or []
        roles.append(("Edge key", edge_key))

    names = set(chain.from_iterable(edges.data))  # The columns come in the order of this set.
    for role, name in roles:
        if name in names:
            raise nx.NetworkXError(f"{role} name {name!r} is an edge attr name")
    table |= {name: column(edges.data, name, float("nan")) for name in names}
    if dtype is None:  # pandas is slow to find that a list holds floats alone, or ints alone.
        return pd.DataFrame({name: packed(cells) if cells else [] for name, cells in table.items()})
    return pd.DataFrame(table, dtype=dtype)
