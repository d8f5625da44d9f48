"""Copies of subgraphs, made by filling their dicts directly."""

from collections.abc import Iterable

import networkx as nx

from _nx_spatial.copying import copy_induced
from nx_spatial.core.internals import (
    can_be_filled,
    induced_from,
    node_dict,
    predecessor_dict,
    successor_dict,
    whole_node_dict,
)
from nx_spatial.core.types import Node

_PLAIN_COPIES = (nx.Graph.copy, nx.MultiGraph.copy)


def subgraph_copy(G: nx.Graph, nodes: Iterable[Node]) -> nx.Graph:
    """``G.subgraph(nodes).copy()``, with the same order of nodes, neighbours and keys."""
    view = G.subgraph(nodes)
    rows = successor_dict(view)
    induced = induced_from(rows, predecessor_dict(view))
    if induced is None or type(view).copy not in _PLAIN_COPIES:
        return view.copy()
    behind, copy = induced[1][0], view.__class__()
    if type(behind) is not dict or not can_be_filled(copy):
        return view.copy()
    copy.graph.update(view.graph)
    copy_induced(
        list(node_dict(view)),
        whole_node_dict(view),
        behind,
        rows if view.is_multigraph() else None,
        node_dict(copy),
        successor_dict(copy),
        predecessor_dict(copy),
    )
    return copy
