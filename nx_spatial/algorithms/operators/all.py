"""Unions of any number of graphs."""

from collections.abc import Iterable
from itertools import accumulate, chain, repeat
from typing import Any

import networkx as nx

from nx_spatial.algorithms.relabel import convert_node_labels_to_integers, relabel_nodes
from nx_spatial.core.graph.drafting import CUSTOM_STORAGE, draft_of, edge_columns, fillable_graph
from nx_spatial.core.graph.internals import node_dict
from nx_spatial.core.registry import implements


@implements(declines=(CUSTOM_STORAGE,))
def compose_all(graphs: list[nx.Graph]) -> nx.Graph:
    return _merged(_blank_union(graphs, "compose_all"), graphs, disjoint=False)


@implements(declines=(CUSTOM_STORAGE,))
def union_all(graphs: list[nx.Graph], rename: Iterable[Any] = ()) -> nx.Graph:
    if not isinstance(rename, tuple | list | str):
        for G in graphs:  # Decline now, while an iterator of prefixes is still whole.
            fillable_graph(G.__class__)
    prefixes = chain(rename, repeat(None))
    renamed = (
        G if prefix is None else relabel_nodes(G, {node: f"{prefix}{node}" for node in G})
        for G, prefix in zip(graphs, prefixes, strict=False)
    )
    return _merged(_blank_union(graphs, "union_all"), renamed, disjoint=True)


@implements(declines=(CUSTOM_STORAGE,))
def disjoint_union_all(graphs: list[nx.Graph]) -> nx.Graph:
    numbered = map(convert_node_labels_to_integers, graphs, accumulate(map(len, graphs), initial=0))
    return _merged(_blank_union(graphs, "union_all"), numbered, disjoint=False)


def _blank_union(graphs: list[nx.Graph], name: str) -> nx.Graph:
    if not graphs:
        raise ValueError(f"cannot apply {name} to an empty list")
    return fillable_graph(graphs[0].__class__)


def _merged(union: nx.Graph, graphs: Iterable[nx.Graph], *, disjoint: bool) -> nx.Graph:
    """Fill `union` with the graphs. Where they overlap, the attributes of a later one win."""
    with draft_of(union) as draft:
        for G in graphs:
            if G.is_directed() != union.is_directed():
                raise nx.NetworkXError("All graphs must be directed or undirected.")
            if G.is_multigraph() != union.is_multigraph():
                raise nx.NetworkXError("All graphs must be graphs or multigraphs.")
            if disjoint and not node_dict(union).keys().isdisjoint(G):
                raise nx.NetworkXError(
                    "The node sets of the graphs are not disjoint. "
                    "Give each graph a prefix with `rename`, or use disjoint_union."
                )
            union.graph.update(G.graph)
            draft.add_described_nodes(node_dict(G))
            edges = edge_columns(G)
            draft.add_edges(edges.tails, edges.heads, edges.keys, edges.data)
    return union
