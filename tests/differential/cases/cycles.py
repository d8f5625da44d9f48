"""Cycles, Eulerian trails, and the functions that list paths."""

import math
from itertools import pairwise

import networkx as nx
from hypothesis import assume
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import (
    CLASSES,
    LABELS,
    WEIGHTS,
    bunches_of,
    graphs,
    nodes_of,
    weight_names,
)

methods = st.sampled_from(["dijkstra"] * 4 + ["bellman-ford"] * 3 + ["unweighted", "no method"])
#: So that negative cycles are common.
SIGNED = (*WEIGHTS, *["negative"] * 8)


def walked(draw):
    """The graph of a random walk, which is mostly Eulerian or nearly so."""
    if draw(st.integers(0, 5)) == 5:
        return draw(graphs(weights=("int",)))
    G, label = draw(st.sampled_from(CLASSES))(), draw(st.sampled_from(LABELS))
    rng, n = draw(st.randoms(use_true_random=True)), draw(st.integers(1, 12))
    walk = [0]
    for _ in range(3 * n):
        u, v = walk[-1], rng.randrange(n)
        taken = list(pairwise(walk))
        if G.is_multigraph() or not ((u, v) in taken or (v, u) in taken):
            walk.append(v)
    while rng.random() < 0.9 and walk[-1] != 0 and not G.is_multigraph():
        walk.pop()
    edges = list(pairwise(walk + [0] * draw(st.integers(0, walk[-1] != 0))))
    G.add_node(label(rng.choice(walk)))
    G.add_edges_from((label(u), label(v)) for u, v in rng.sample(edges, len(edges)))
    return G.subgraph(G) if rng.random() < 0.2 else G


@case("is_eulerian", "is_semieulerian")
def eulerian(draw):
    return (walked(draw),), {}


@case("has_eulerian_path")
def eulerian_from(draw):
    G = walked(draw)
    return (G, draw(st.none() | nodes_of(G))), {}


@case("eulerian_circuit", "eulerian_path")
def trail(draw):
    G = walked(draw)
    odd = [node for node, degree in G.degree if degree % 2]
    return (G, draw(st.sampled_from([None, None, *(odd or G)])), draw(st.booleans())), {}


@case("cycle_basis")
def basis(draw):
    G = draw(graphs(classes=(nx.Graph,), weights=("int",)))
    return (G, draw(st.none() | nodes_of(G))), {}


@case("girth")
def mostly_without_loops(draw):
    G = draw(graphs(classes=(nx.Graph,), weights=("int",)))
    if draw(st.integers(0, 5)) < 5:
        G = nx.restricted_view(G, [], list(nx.selfloop_edges(G)))
    return (G,), {}


@case("minimum_cycle_basis")
def without_numpy_nodes(draw):
    """networkx compares nodes with tuples, and fails on NumPy's numbers."""
    kinds = "int", "zeros", "tenths", "float", "mixed", "missing"
    G = draw(graphs(classes=(nx.Graph,), weights=kinds, max_nodes=9))
    assume("np." not in repr(nx.to_dict_of_lists(G)) and not any((v, 1) in G for v in G))
    return (G, draw(st.sampled_from(["weight", "weight", None]))), {}


@case("find_cycle")
def oriented(draw):
    G = draw(graphs(weights=("int",)))
    orientations = [None, "original", "reverse", "ignore"] * 3 + ["no orientation"]
    return (G, draw(bunches_of(G)), draw(st.sampled_from(orientations))), {}


@case("simple_cycles")
def all_cycles(draw):
    bound = draw(st.sampled_from([None] * 5 + [3, 4, 4, 5, 2, 1, 0, -1, 3.5, math.inf, 2**70]))
    short = bound is not None and bound < 5
    return (draw(graphs(weights=("int",), max_nodes=16 if short else 8)), bound), {}


@case("chordless_cycles")
def chordless(draw):
    bound = draw(st.sampled_from([None] * 8 + [3, 4, 5, 2, 1, 0, -1, 4.5]))
    return (draw(graphs(weights=("int",), max_nodes=18)), bound), {}


@case("all_simple_paths", "all_simple_edge_paths")
def simple_paths(draw):
    cutoff = draw(st.sampled_from([None] * 4 + [4, 3, 2, 1, 0, -1, 2.5, math.inf, math.nan]))
    short = cutoff is not None and cutoff < 5
    G = draw(graphs(weights=("int",), max_nodes=16 if short else 7))
    return (G, draw(nodes_of(G)), draw(nodes_of(G) | bunches_of(G)), cutoff), {}


@case("all_shortest_paths")
def between_two(draw):
    G = draw(graphs(max_nodes=12))
    return (G, draw(nodes_of(G)), draw(nodes_of(G)), draw(weight_names), draw(methods)), {}


@case("single_source_all_shortest_paths")
def from_one(draw):
    G = draw(graphs(max_nodes=10))
    return (G, draw(nodes_of(G)), draw(weight_names), draw(methods)), {}


@case("all_pairs_all_shortest_paths")
def from_all(draw):
    return (draw(graphs(max_nodes=7)), draw(weight_names), draw(methods)), {}


@case("floyd_warshall", "floyd_warshall_predecessor_and_distance", "johnson")
def all_pairs(draw):
    return (draw(graphs(weights=SIGNED, max_nodes=10)), draw(weight_names)), {}


@case("negative_edge_cycle")
def any_negative_cycle(draw):
    return (draw(graphs(weights=SIGNED)), draw(weight_names), draw(st.booleans())), {}


@case("bellman_ford_predecessor_and_distance")
def with_predecessors(draw):
    G = draw(graphs(weights=SIGNED))
    return (G, draw(nodes_of(G)), None, draw(weight_names), draw(st.booleans())), {}


@case("find_negative_cycle")
def negative_cycle(draw):
    G = draw(graphs(weights=("negative",)))
    return (nx.restricted_view(G, [], list(_loops(G))), draw(nodes_of(G))), {}


def _loops(G):
    return nx.selfloop_edges(G, keys=G.is_multigraph())
