"""Shortest paths, and what is built on one search."""

import math

import networkx as nx
import numpy as np
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import ABSENT, CLASSES, WEIGHTS, graphs, nodes_of, weight_names

NOT_NEGATIVE = tuple(kind for kind in WEIGHTS if kind != "negative")
cutoffs = st.sampled_from([None, None, 0, 1, 2, 2.5, 0.6, 7, -1, np.int64(3), math.inf, math.nan])


def optional_node(G):
    return st.one_of(st.none(), nodes_of(G))


@case("has_path", "bidirectional_shortest_path")
def two_ends(draw):
    G = draw(graphs(weights=("int",)))
    return (G, draw(nodes_of(G)), draw(nodes_of(G))), {}


@case("shortest_path", "shortest_path_length")
def any_ends(draw):
    G = draw(graphs(max_nodes=14))
    method = draw(st.sampled_from(["dijkstra"] * 6 + ["bellman-ford"] * 3 + ["no such method"]))
    return (G, draw(optional_node(G)), draw(optional_node(G)), draw(weight_names), method), {}


@case(
    "single_source_shortest_path",
    "single_source_shortest_path_length",
    "single_target_shortest_path",
    "single_target_shortest_path_length",
)
def one_end(draw):
    G = draw(graphs(weights=("int",)))
    return (G, draw(nodes_of(G)), draw(cutoffs)), {}


@case("all_pairs_shortest_path", "all_pairs_shortest_path_length")
def all_pairs(draw):
    return (draw(graphs(weights=("int",), max_nodes=10)), draw(cutoffs)), {}


@case("predecessor")
def predecessors(draw):
    G = draw(graphs(weights=("int",)))
    return (G, draw(nodes_of(G)), draw(optional_node(G)), draw(cutoffs), draw(st.booleans())), {}


@case("dijkstra_path", "dijkstra_path_length", "bidirectional_dijkstra")
def two_ends_weighted(draw):
    G = draw(graphs())
    return (G, draw(nodes_of(G)), draw(nodes_of(G)), draw(weight_names)), {}


@case(
    "single_source_dijkstra",
    "single_source_dijkstra_path",
    "single_source_dijkstra_path_length",
    "dijkstra_predecessor_and_distance",
)
def one_end_weighted(draw):
    G = draw(graphs())
    return (G, draw(nodes_of(G))), {"cutoff": draw(cutoffs), "weight": draw(weight_names)}


def sources_of(G):
    return st.lists(nodes_of(G), max_size=4).flatmap(lambda s: st.sampled_from([s, set(s)]))


@case("multi_source_dijkstra_path", "multi_source_dijkstra_path_length")
def several_sources(draw):
    G = draw(graphs())
    return (G, draw(sources_of(G)), draw(cutoffs), draw(weight_names)), {}


@case("multi_source_dijkstra")
def several_sources_and_a_target(draw):
    G = draw(graphs())
    return (G, draw(sources_of(G)), draw(optional_node(G)), draw(cutoffs), draw(weight_names)), {}


@case("voronoi_cells")
def centers(draw):
    G = draw(graphs())
    return (G, draw(sources_of(G)), draw(weight_names)), {}


@case("all_pairs_dijkstra", "all_pairs_dijkstra_path", "all_pairs_dijkstra_path_length")
def all_pairs_weighted(draw):
    return (draw(graphs(max_nodes=10)), draw(cutoffs), draw(weight_names)), {}


@case("single_source_bellman_ford", "bellman_ford_path", "bellman_ford_path_length")
def two_ends_any_sign(draw):
    G = draw(graphs())
    return (G, draw(nodes_of(G)), draw(optional_node(G)), draw(weight_names)), {}


@case("single_source_bellman_ford_path", "single_source_bellman_ford_path_length")
def one_end_any_sign(draw):
    G = draw(graphs())
    return (G, draw(nodes_of(G)), draw(weight_names)), {}


@case("all_pairs_bellman_ford_path", "all_pairs_bellman_ford_path_length")
def all_pairs_any_sign(draw):
    return (draw(graphs(max_nodes=10)), draw(weight_names)), {}


@case("astar_path", "astar_path_length")
def guided(draw):
    # networkx's A* need not end on a negative cycle.
    G = draw(graphs(weights=NOT_NEGATIVE))
    rng = draw(st.randoms(use_true_random=True))
    guesses = {node: rng.choice([0, 0.1, 1, 2.5, 6]) for node in G}
    heuristic = draw(st.sampled_from([None, lambda node, _: guesses[node]]))
    ends = draw(nodes_of(G)), draw(nodes_of(G))
    return (G, *ends, heuristic, draw(weight_names)), {"cutoff": draw(cutoffs)}


@case("shortest_simple_paths")
def simple_paths(draw):
    G = draw(graphs(classes=(nx.Graph, nx.DiGraph), weights=NOT_NEGATIVE, max_nodes=7))
    return (G, draw(nodes_of(G)), draw(nodes_of(G)), draw(weight_names)), {}


@case("ego_graph")
def neighborhood(draw):
    G = draw(graphs())
    flags = draw(st.booleans()), draw(st.booleans())
    return (G, draw(nodes_of(G)), draw(cutoffs), *flags, draw(weight_names)), {}


@case("floyd_warshall_numpy")
def distance_matrix(draw):
    G = draw(graphs(max_nodes=40))
    nodes = list(G)
    unfit = st.sampled_from([nodes[1:], [ABSENT, *nodes[1:]], nodes[:1] + nodes[:-1]])
    nodelist = draw(st.one_of(st.none(), st.permutations(nodes), unfit))
    return (G, nodelist, draw(weight_names)), {}


@case("from_dict_of_dicts")
def adjacency_dicts(draw):
    G = draw(graphs(max_nodes=10))
    plain = {u: dict(row) for u, row in G.adjacency()}
    rows = draw(st.sampled_from([G.adj, G.adj, plain, {u: list(row) for u, row in plain.items()}]))
    return (rows, draw(st.sampled_from([None, *CLASSES])), G.is_multigraph()), {}
