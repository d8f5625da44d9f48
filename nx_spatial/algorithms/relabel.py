"""Copies of a graph whose nodes have other names."""

from collections.abc import Hashable
from operator import not_
from typing import Any

import networkx as nx

from _nx_spatial.bridge.draft import mapped
from nx_spatial.core.graph.drafting import CUSTOM_STORAGE, draft_of, edge_columns, fillable_graph
from nx_spatial.core.graph.internals import node_dict
from nx_spatial.core.registry import Limit, implements


@implements(declines=(Limit("relabeling in place", "copy", not_), CUSTOM_STORAGE))
def relabel_nodes(G: nx.Graph, mapping: Any, copy: bool = True) -> nx.Graph:
    H = fillable_graph(G.__class__)
    if callable(mapping):
        mapping = {node: mapping(node) for node in G}
    with draft_of(H, rekey=True) as draft:
        described = node_dict(G)
        draft.add_nodes(nodes := mapped(list(described), mapping))
        # Of nodes that get one name, the last gives all the attributes.
        node_dict(H).update(zip(nodes, [data.copy() for data in described.values()], strict=True))
        edges = edge_columns(G)
        ends = mapped(edges.tails, mapping), mapped(edges.heads, mapping)
        draft.add_edges(*ends, edges.keys, edges.data)
    H.graph.update(G.graph)
    return H


@implements(declines=(CUSTOM_STORAGE,))
def convert_node_labels_to_integers(
    G: nx.Graph, first_label: int = 0, ordering: str = "default", label_attribute: Hashable = None
) -> nx.Graph:
    end = len(G) + first_label
    if ordering == "default":
        nodes = list(G)
    elif ordering == "sorted":
        nodes = sorted(G)
    elif ordering in ("increasing degree", "decreasing degree"):
        nodes = [node for _, node in sorted([(degree, node) for node, degree in G.degree])]
        if ordering == "decreasing degree":
            nodes.reverse()
    else:
        raise nx.NetworkXError(f"Unknown node ordering: {ordering}")

    numbers = dict(zip(nodes, range(first_label, end), strict=True))
    H = relabel_nodes(G, numbers)
    if label_attribute is not None:
        described = node_dict(H)
        for node, number in numbers.items():
            described[number][label_attribute] = node
    return H
