"""The line graph, whose nodes are the edges of a graph."""

from itertools import combinations
from typing import Any

import networkx as nx

from nx_spatial.core.graph.building import require_graph_memory
from nx_spatial.core.graph.drafting import (
    CUSTOM_STORAGE,
    REUSED_INPUT,
    decline_reused_input,
    draft_of,
    edge_columns,
    edge_labels,
    fillable_graph,
)
from nx_spatial.core.graph.internals import successor_dict
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node


@implements(declines=(CUSTOM_STORAGE, REUSED_INPUT))
def line_graph(G: nx.Graph, create_using: Any = None) -> nx.Graph:
    decline_reused_input(G, create_using)
    L = fillable_graph(create_using, G.__class__)
    (_join_consecutive_edges if G.is_directed() else _join_incident_edges)(G, L)
    return L


def _join_consecutive_edges(G: nx.Graph, L: nx.Graph) -> None:
    with draft_of(L) as draft:
        columns = edge_columns(G)
        edges = list(edge_labels(columns))
        leaving: dict[Node, list[Any]] = {node: [] for node in G}
        for edge in edges:
            leaving[edge[0]].append(edge)
        following = [leaving[head] for head in columns.heads]
        require_graph_memory(L, len(edges), sum(map(len, following)))
        for edge, successors in zip(edges, following, strict=True):
            draft.add_star(edge, successors)


def _join_incident_edges(G: nx.Graph, L: nx.Graph) -> None:
    """networkx collects the pairs in a set, so the same set decides the order here."""
    position = {node: i for i, node in enumerate(G)}
    adj, n, multigraph = successor_dict(G), len(position), G.is_multigraph()
    with draft_of(L) as draft:
        stars = []
        for u, i in position.items():
            # Each edge at u, after its rank. Both begin with the end that comes first in G.
            row = adj[u]
            star: list[tuple[int, Any]] = [
                (i * n + j, (u, v)) if i <= (j := position[v]) else (j * n + i, (v, u)) for v in row
            ]
            if multigraph:
                bundles = zip(star, row.values(), strict=True)
                star = [(rank, (*ends, key)) for (rank, ends), keys in bundles for key in keys]
            stars.append(star)
        degrees = list(map(len, stars))
        require_graph_memory(L, sum(degrees) / 2, sum(d * (d - 1) for d in degrees) / 2)
        draft.add_nodes([star[0][1] for star in stars if len(star) == 1])
        draft.add_pairs(
            {
                (a, b) if first <= second else (b, a)
                for star in stars
                for (first, a), (second, b) in combinations(star, 2)
            }
        )
