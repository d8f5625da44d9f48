"""Cycles, Eulerian trails, and the functions that list paths."""

import networkx as nx

from tests.everyday import ENDLESS, arguments_of, graph_of

ENDLESS |= {
    "all_pairs_all_shortest_paths",
    "all_shortest_paths",
    "all_simple_edge_paths",
    "all_simple_paths",
    "chordless_cycles",
    "simple_cycles",
    "single_source_all_shortest_paths",
}


def _weighted(G):
    nx.set_edge_attributes(G, {(u, v): 1 + (u + v) % 3 / 2 for u, v in G.edges}, "weight")
    return G


@graph_of("eulerian_circuit", "eulerian_path", "is_eulerian", "has_eulerian_path")
def of_even_degrees(n):
    return _weighted(nx.circulant_graph(n, [1, 2]))


@graph_of("all_pairs_all_shortest_paths", "johnson")
def with_few_short_paths(n):
    """A shallow directed tree, with one more edge."""
    G = nx.full_rary_tree(8, n, nx.DiGraph)
    G.add_edge(3, 4)
    return _weighted(G)


@graph_of("minimum_cycle_basis")
def with_few_cycles(n):
    G = nx.full_rary_tree(3, n)
    G.add_edges_from((v, v + 1) for v in range(3, n - 1, n // 20 + 3))
    return _weighted(G)


@graph_of("find_negative_cycle")
def with_a_negative_cycle(n):
    G = _weighted(nx.cycle_graph(n, nx.DiGraph))
    G.add_edge(n - 1, n - 2, weight=-3)
    return G


@arguments_of("chordless_cycles")
def short_cycles(G):
    return {"length_bound": 6}
