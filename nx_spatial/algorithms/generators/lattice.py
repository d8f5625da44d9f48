"""Grids. Nothing here imports NumPy."""

from typing import Any

import networkx as nx

from _nx_spatial.generators.lattices import fill_grid
from nx_spatial.core.graph.drafting import CUSTOM_STORAGE, fillable_graph
from nx_spatial.core.graph.footprint import require_graph_memory
from nx_spatial.core.graph.internals import (
    is_plainly_made,
    node_dict,
    predecessor_dict,
    successor_dict,
)
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.engines.random_graphs.nodes import are_distinct, listed_nodes

_ODD_LABELS = Limit("labels that repeat, cannot be hashed or come from an iterator")
# A class is judged before the call, which is quicker than declining from within it.
_CUSTOM_CLASS = Limit(
    CUSTOM_STORAGE.reason,
    "create_using",
    lambda given: isinstance(given, type) and not is_plainly_made(given),
)


@implements(declines=(_CUSTOM_CLASS, _ODD_LABELS))
def grid_2d_graph(m: Any, n: Any, periodic: Any = False, create_using: Any = None) -> nx.Graph:
    """As in networkx, an edge that wraps around is doubled one way in a directed multigraph."""
    if hasattr(m, "__next__") or hasattr(n, "__next__"):
        raise Declined(_ODD_LABELS.reason)
    rows, columns = listed_nodes(m), listed_nodes(n)
    height, width = len(rows), len(columns)
    if not (are_distinct(rows) and are_distinct(columns)):
        raise Declined(_ODD_LABELS.reason)

    G = fillable_graph(create_using)
    wrap_rows, wrap_columns = (periodic, periodic) if type(periodic) is bool else _wraps(periodic)
    wraps = wrap_rows and height > 2, wrap_columns and width > 2
    require_graph_memory(G, height * width, height * width * (4 if G.is_directed() else 2))
    dicts = node_dict(G), successor_dict(G), predecessor_dict(G)
    if width:
        fill_grid(dicts, G.is_multigraph(), rows, columns, *wraps)
    return G


def _wraps(periodic: Any) -> tuple[bool, bool]:
    """Whether the rows wrap around, and whether the columns do."""
    try:
        axes = iter(periodic)
    except TypeError:
        return bool(periodic), bool(periodic)
    wrap_rows, wrap_columns = axes
    return bool(wrap_rows), bool(wrap_columns)
