"""Matchings, tours and Steiner trees."""

import random

import networkx as nx

from tests.everyday import arguments_of, graph_of


@graph_of("hopcroft_karp_matching", "to_vertex_cover")
def bipartite_ring(n):
    G = nx.path_graph(n)
    G.add_edges_from((u, u + 3) for u in range(0, n - 3, 2))
    return G


@arguments_of("to_vertex_cover")
def a_matching(G):
    nodes = list(G)[1:]
    pairs = list(zip(nodes[::2], nodes[1::2], strict=False))
    return {"matching": dict(pairs) | {v: u for u, v in pairs}}


@graph_of("christofides", "greedy_tsp")
def complete(n):
    """It has about as many edges as a sparse graph on n nodes."""
    G, rng = nx.complete_graph(min(n, 12 + int(n**0.5))), random.Random(1)
    nx.set_edge_attributes(G, {edge: rng.uniform(1, 2) for edge in G.edges}, "weight")
    return G


@graph_of("eulerize")
def ring_with_chords(n):
    G = nx.cycle_graph(n)
    G.add_edges_from((u, (u + 3) % n) for u in range(0, n, 1 + n // 6))
    return G


@arguments_of("traveling_salesman_problem", "steiner_tree")
def a_few_stops(G):
    stops = list(G)[:: 1 + len(G) // 6]
    return {"nodes": stops, "terminal_nodes": stops}
