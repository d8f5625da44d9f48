"""Matchings, tours and Steiner trees on graphs that are larger than the harness draws."""

import math
import random
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from tests.differential.compare import assert_agrees, assert_unchanged_by_priority
from tests.differential.graphs import WEIGHTS

KINDS = {
    "equal": lambda rng: 1,
    "close": lambda rng: rng.randint(20, 32),
    **{kind: WEIGHTS[kind] for kind in ("int", "float", "tenths")},
}


def weighted(G, kind, seed):
    rng = random.Random(seed)
    nx.set_edge_attributes(G, {edge: KINDS[kind](rng) for edge in G.edges}, "weight")
    return G


def cities(n, seed, rounding=round):
    """Distances in the plane, which make deeply nested blossoms."""
    rng, G = random.Random(seed), nx.Graph()
    at = {f"city {i}": (rng.randint(0, 40), rng.randint(0, 40)) for i in range(n)}
    G.add_weighted_edges_from(
        (u, v, rounding(math.dist(at[u], at[v]))) for u, v in combinations(at, 2)
    )
    return G


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(4))
def test_sparse_matchings(kind, seed):
    G = weighted(nx.gnm_random_graph(70 + seed, 70 + 50 * seed, seed), kind, seed)
    assert_agrees("max_weight_matching", G)
    assert_agrees("max_weight_matching", G, maxcardinality=True)
    assert_agrees("min_weight_matching", G)
    assert_agrees("maximal_matching", G)


@pytest.mark.parametrize("rounding", [round, float])
@pytest.mark.parametrize("seed", range(3))
def test_distances_in_the_plane(rounding, seed):
    G = cities(40 + seed, seed, rounding)
    assert_agrees("min_weight_matching", G)
    assert_agrees("christofides", G)
    assert_agrees("greedy_tsp", G)


def test_blossoms_nested_thousands_deep():
    G = nx.empty_graph(6001)
    G.add_edges_from((u, u + 1) for u in range(6000))
    G.add_edges_from((u, u + 2) for u in range(0, 5999, 2))
    G.add_edge(6000, "last", weight=0.5)
    assert nx.is_perfect_matching(G, nx.max_weight_matching(G, True, backend="spatial"))


def test_a_giant_blossom_that_grows_step_by_step():
    G = nx.gnm_random_graph(400, 800, seed=1)
    assert_agrees("max_weight_matching", G)


def test_an_augmenting_path_through_the_whole_graph():
    n = 20_000  # Each top node first takes the neighbor of the next, and the last has no other.
    G = nx.Graph((u, n + v) for u in range(n) for v in (u + 1, u) if v < n)
    mates = nx.bipartite.maximum_matching(G, range(n), backend="spatial")
    assert mates == {u: (u + n) % (2 * n) for u in G}


@pytest.mark.parametrize("weight", [2**52, math.inf])
def test_weights_that_doubles_would_round_are_declined(weight):
    G = nx.path_graph(4)
    G[1][2]["weight"] = weight
    for function in nx.max_weight_matching, nx.min_weight_matching:
        with pytest.raises(NotImplementedError):
            function(G, backend="spatial")


def test_duals_that_outgrow_a_double_are_declined():
    G = nx.path_graph(200)
    nx.set_edge_attributes(G, {(u, u + 1): 2**49 + u for u in range(1, 199, 2)}, "weight")
    with pytest.raises(NotImplementedError):
        nx.max_weight_matching(G, maxcardinality=True, backend="spatial")
    assert_unchanged_by_priority(lambda: nx.max_weight_matching(G, maxcardinality=True))


@pytest.mark.parametrize("seed", range(4))
def test_bipartite_matchings_and_covers(seed):
    G = nx.relabel_nodes(nx.bipartite.gnmk_random_graph(90, 100, 150 + 40 * seed, seed), str)
    top = list(G)[:90]
    mates = assert_agrees("hopcroft_karp_matching", G, top)
    assert len(assert_agrees("to_vertex_cover", G, mates, top)) == len(mates) // 2


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("cls", [nx.Graph, nx.MultiGraph])
def test_trees_and_tours_on_a_lattice(kind, cls):
    G = weighted(cls(nx.grid_2d_graph(14, 14)), kind, 1)
    stops = random.Random(1).sample(list(G), 25)
    for method in "mehlhorn", "kou":
        assert_agrees("steiner_tree", G, stops, method=method)
    G = G.subgraph(node for node in G if max(node) < 8).copy()
    assert_agrees("traveling_salesman_problem", G, nodes=list(G)[::3])


@pytest.mark.parametrize("seed", range(3))
def test_eulerize(seed):
    G = nx.connected_watts_strogatz_graph(60, 4, 0.3, seed=seed)
    assert nx.is_eulerian(assert_agrees("eulerize", G))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("cls", [nx.Graph, nx.DiGraph])
def test_greedy_tours_on_rows_in_any_order(kind, cls):
    edges = [(f"city {u}", f"city {v}") for u in range(40) for v in range(40) if u != v or u % 3]
    random.Random(1).shuffle(edges)
    G = weighted(cls(edges), kind, 1)
    assert_agrees("greedy_tsp", G)
    assert_agrees("greedy_tsp", G.subgraph(list(G)[5:]), source=list(G)[9])


def test_stops_from_numpy_leave_the_graphs_own_nodes_in_the_tour():
    assert_agrees("traveling_salesman_problem", nx.cycle_graph(30), nodes=np.array([3, 20, 11]))


@pytest.mark.parametrize("tour", [[0, 3, 1, 3, 2, 0], [0, 1, 3]])
def test_a_users_tour_is_cut_where_networkx_cuts_it(tour):
    G = nx.path_graph(4)
    options = {"cycle": False, "method": lambda G, weight: tour}
    assert_unchanged_by_priority(lambda: nx.approximation.traveling_salesman_problem(G, **options))
