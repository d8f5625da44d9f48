"""Steiner trees, after Kou, Markowsky and Berman (1981) or Mehlhorn (1988)."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from itertools import pairwise
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.algorithms.tree.mst import minimum_spanning_edges
from nx_spatial.core.graph.adjacency import TWO_ORDERS, Adjacency, adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.internals import successor_dict
from nx_spatial.core.registry import MERGED_DIRECTIONS, Limit, implements
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.types import Node
from nx_spatial.engines.auxiliary_graphs import (
    UNUSUAL_LENGTHS,
    exact_range,
    lengths_adjacency,
    require_within,
    spanning_forest_of_edges,
)
from nx_spatial.engines.searches.setup import require_node, search_on_arrays
from nx_spatial.engines.searches.single_source import require_sources

Edge = tuple[Any, ...]

_ITERATOR = Limit("an iterator of terminals", "terminal_nodes", lambda it: isinstance(it, Iterator))


def _with_keys(G: nx.Graph, edges: list[Edge], weight: Hashable) -> list[Edge]:
    """In a multigraph, each pair with the key of its lightest edge."""
    if not G.is_multigraph():
        return edges
    adj = successor_dict(G)
    return [
        (u, v, min(adj[u][v].items(), key=lambda edge: edge[1].get(weight, 1))[0]) for u, v in edges
    ]


def _mehlhorn(
    G: nx.Graph, graph: Adjacency, terminals: Collection[Node], weight: Hashable
) -> list[Edge]:
    """A tree over the terminals, from the edges that join their Voronoi cells."""
    require_sources(G, terminals)
    nodes, n = graph.nodes, len(graph.nodes)
    search = search_on_arrays(graph).run(terminals)
    cell, (settled, distances) = search.cells(), search.arrays()
    assert graph.weights is not None
    if len(settled) < n:
        raise KeyError(nodes[cell.argmin()])
    distance = np.empty(n)
    distance.put(settled, distances)
    require_within(distances[-1], exact_range(graph.weights))

    edges = EdgeTable(graph, parallel=False)
    tails, heads = cell.take(edges.tails), cell.take(edges.heads)
    # Of the edges within a cell only the first counts, for the order in which the cells appear.
    ranks, first = np.arange(len(tails)), np.full(n, len(tails))
    np.minimum.at(first, tails, ranks)
    kept = np.flatnonzero((tails != heads) | (first.take(tails) == ranks))
    tails, heads = tails.take(kept), heads.take(kept)
    lengths = distance.take(edges.tails[kept]) + graph.weights.values.take(edges.arcs[kept])
    lengths += distance.take(edges.heads[kept])
    chosen, turned = spanning_forest_of_edges(n, tails, heads, lengths)

    if weight is None:
        search = search_on_arrays(Adjacency(graph.topology, False))
    steps: list[Edge] = []
    for u, v, backward in zip(tails[chosen].tolist(), heads[chosen].tolist(), turned, strict=True):
        route = search.route(nodes[v], nodes[u]) if backward else search.route(nodes[u], nodes[v])
        assert route is not None
        steps += pairwise(route[1])

    # networkx breaks the cycles among these paths by no attribute but "weight", and in a multigraph
    # by none.
    adj, by_weight = successor_dict(G), weight == "weight" and not G.is_multigraph()
    costs = np.array([adj[u][v].get(weight, 1) if by_weight else 1 for u, v in steps], float)
    tails, heads = (graph.numbers([step[end] for step in steps]) for end in (0, 1))
    chosen, turned = spanning_forest_of_edges(n, tails, heads, costs)
    tree = [
        steps[i][::-1] if backward else steps[i]
        for i, backward in zip(chosen.tolist(), turned.tolist(), strict=True)
    ]
    return _with_keys(G, tree, weight)


def _kou(
    G: nx.Graph, graph: Adjacency, terminals: Collection[Node], weight: Hashable
) -> list[Edge]:
    """A tree over the terminals, from the distances between all of them."""
    unsearched = set(terminals)
    k, n = len(unsearched), len(graph.nodes)
    require_memory(50 * k * k, f"the distances between {k:,} terminals")
    first = unsearched.pop()
    require_node(G, first, "Node {} not found in graph")
    search = search_on_arrays(graph)
    distance, tail_parts, head_parts, length_parts = np.empty(n), [], [], []
    for source in first, *unsearched.copy():  # The copy may have another order than the set.
        unsearched.discard(source)
        settled, distances = search.run((source,)).arrays()
        if len(settled) < n:
            raise nx.NetworkXError("G is not a connected graph.")
        distance[settled] = distances
        others = graph.numbers(unsearched)
        tail_parts.append(np.full_like(others, settled[0]))
        head_parts.append(others)
        length_parts.append(distance.take(others))

    tails, heads = np.concatenate(tail_parts), np.concatenate(head_parts)
    chosen, _ = spanning_forest_of_edges(n, tails, heads, np.concatenate(length_parts))
    steps: list[Edge] = []
    for u, v in zip(tails[chosen].tolist(), heads[chosen].tolist(), strict=True):
        end = graph.nodes[v]
        steps += pairwise(search.run((graph.nodes[u],), target=end).path_to(end))
    # networkx breaks the cycles among these paths by "weight", whichever attribute is named.
    return list(minimum_spanning_edges(G.edge_subgraph(_with_keys(G, steps, weight)), data=False))


def _pruned(edges: list[Edge], terminals: set[Node]) -> list[Edge]:
    """A forest's edges, without the branches that lead to no terminal."""
    neighbors = defaultdict(set)
    for u, v in edges:
        neighbors[u].add(v)
        neighbors[v].add(u)
    leaves = [node for node, row in neighbors.items() if len(row) == 1]
    for leaf in leaves:
        if leaf not in terminals and neighbors[leaf]:
            parent = neighbors[leaf].pop()
            neighbors[parent].remove(leaf)
            if len(neighbors[parent]) == 1:
                leaves.append(parent)
    return [(u, v) for u, v in edges if v in neighbors[u]]


_METHODS = {None: _mehlhorn, "mehlhorn": _mehlhorn, "kou": _kou}


@implements(declines=(*UNUSUAL_LENGTHS, _ITERATOR, MERGED_DIRECTIONS, TWO_ORDERS))
def steiner_tree(
    G: nx.Graph,
    terminal_nodes: Collection[Node],
    weight: Hashable = "weight",
    method: str | None = None,
) -> nx.Graph:
    if method not in _METHODS:
        raise ValueError(f"{method} is not a valid choice for an algorithm.")
    tree = _METHODS[method](G, lengths_adjacency(G, weight), terminal_nodes, weight)

    # The result is a view, whose order comes from sets, so the edges pass through the same ones.
    listed = EdgeTable(adjacency(G.edge_subgraph(tree)), parallel=False).labels()
    edges = _pruned(list(listed), set(terminal_nodes))
    if G.is_multigraph():
        adj = successor_dict(G)
        if any(weight not in data for u, v in edges for data in adj[u][v].values()):
            raise KeyError(weight)
    return G.edge_subgraph(_with_keys(G, edges, weight))
