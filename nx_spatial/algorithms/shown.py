"""A graph's rows, for functions that read only some of them."""

from typing import Any

import networkx as nx

from _nx_spatial.shown_rows import ShownRows
from nx_spatial.core.internals import filters_of, predecessor_dict, successor_dict


def sides_of(G: nx.Graph) -> tuple[Any, Any]:
    """What gives the successors, and what the predecessors, of a node of G by ``side[node]``."""
    forward, backward = successor_dict(G), predecessor_dict(G)
    if type(forward) is dict:
        return forward, backward
    shown = _shown(G, forward, backward)
    return shown, shown if backward is forward else _shown(G, backward, forward)


def _shown(G: nx.Graph, adj: Any, opposite: Any) -> Any:
    filters = filters_of(adj, opposite)
    return adj if filters is None else ShownRows(adj, *filters, G.is_multigraph())
