"""The functions that set attributes of nodes and edges."""

from collections.abc import Hashable
from typing import Any

import networkx as nx

from _nx_spatial.bridge.editing import set_edge_values, set_everywhere, set_node_values
from nx_spatial.core.graph.internals import clear_cache, node_dict, successor_dict
from nx_spatial.core.registry import implements

_EDITS = 'Edits its graph, so it is reached by the patches or backend="spatial", not by priority.'


@implements(note=_EDITS)
def set_node_attributes(G: nx.Graph, values: Any, name: Hashable = None) -> None:
    try:
        set_node_values(node_dict(G), values, name)
    except AttributeError:  # `values` is no mapping, but the one value for all.
        if name is None:
            raise
        set_everywhere(node_dict(G).items(), name, values)
    clear_cache(G)


@implements(note=_EDITS)
def set_edge_attributes(G: nx.Graph, values: Any, name: Hashable = None) -> None:
    try:
        set_edge_values(successor_dict(G), values, name, G.is_multigraph())
    except AttributeError:
        if name is None:
            raise
        set_everywhere(G.edges(data=True), name, values)
    clear_cache(G)
