"""One attribute of all nodes or all edges, as a dict."""

from collections.abc import Hashable
from typing import Any

import networkx as nx

from _nx_spatial.bridge.draft import attribute_by_label
from nx_spatial.core.graph.drafting import edge_columns, edge_labels
from nx_spatial.core.graph.internals import node_dict
from nx_spatial.core.registry import implements


@implements()
def get_node_attributes(G: nx.Graph, name: Hashable, default: Any = None) -> dict[Any, Any]:
    described = node_dict(G)
    if type(described) is not dict:
        described = dict(described.items())
    return attribute_by_label(described, list(described.values()), name, default)


@implements()
def get_edge_attributes(G: nx.Graph, name: Hashable, default: Any = None) -> dict[Any, Any]:
    edges = edge_columns(G)
    return attribute_by_label(edge_labels(edges), edges.data, name, default)
