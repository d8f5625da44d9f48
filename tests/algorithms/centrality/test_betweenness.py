"""Known values, and the inputs on which betweenness is easily got wrong."""

import random
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

from tests.differential.compare import assert_agrees

BOTH = ["betweenness_centrality", "edge_betweenness_centrality"]


def grid(side, weights):
    G, rng = nx.grid_2d_graph(side, side), random.Random(1)
    nx.set_edge_attributes(G, {edge: rng.choice(weights) for edge in G.edges}, "weight")
    return G


def test_florentine_families():
    scores = assert_agrees("betweenness_centrality", nx.florentine_families_graph())
    found = [scores[family] for family in ("Medici", "Guadagni", "Strozzi")]
    assert found == pytest.approx([0.522, 0.255, 0.103], abs=5e-4)


def test_parallel_edges():
    G = nx.MultiGraph()
    G.add_weighted_edges_from([("a", "b", 1), ("a", "b", 9), ("b", "c", 1), ("c", "d", 5)])
    options = {"weight": "weight", "normalized": False}
    nodes, edges = (assert_agrees(name, G, **options) for name in BOTH)
    assert nodes == {"a": 0, "b": 2, "c": 2, "d": 0}
    assert edges == {("a", "b", 0): 3, ("a", "b", 1): 0, ("b", "c", 0): 4, ("c", "d", 0): 3}


def test_more_paths_than_a_64_bit_integer_counts():
    G = nx.grid_2d_graph(35, 35)
    corners = [(0, 0), (0, 34), (34, 0), (34, 34)]
    assert_agrees("betweenness_centrality_subset", G, [*corners, *list(G)[1:13]], list(G))
    # Each path has one inner node fewer than its length, which on a grid is known.
    scores = nx.betweenness_centrality(G, normalized=False, backend="spatial")
    along = np.abs(np.subtract.outer(range(35), range(35))).sum()
    assert sum(scores.values()) == pytest.approx(along * 35**2 - len(G) * (len(G) - 1) / 2)


@pytest.mark.parametrize("name", [*BOTH, "load_centrality"])
@pytest.mark.parametrize("odd_one", [0.1, 0, 1e-30, float("inf")])
def test_ties_are_exact_float_equality(name, odd_one):
    G = grid(10, [0.1, 0.2, 0.3])
    G[4, 4][4, 5]["weight"] = odd_one
    assert_agrees(name, G, weight="weight")


def test_an_edited_weight_counts():
    G = grid(10, [1, 2])
    before = nx.betweenness_centrality(G, weight="weight", backend="spatial")
    G[4, 4][4, 5]["weight"] = 9
    assert assert_agrees("betweenness_centrality", G, weight="weight") != before


@pytest.mark.parametrize("name", BOTH)
@pytest.mark.parametrize("seed", [3, np.random.RandomState(3), np.random.default_rng(3)])
def test_every_kind_of_seed_gives_the_sample_of_networkx(name, seed):
    assert_agrees(name, nx.barabasi_albert_graph(120, 2, seed=1), k=30, seed=seed)


def test_a_thin_sample_of_a_deep_graph():
    assert_agrees("betweenness_centrality", nx.grid_2d_graph(15, 300), k=9, seed=1)


@pytest.mark.parametrize("name", BOTH)
def test_targets_in_an_iterator_serve_only_the_first_source(name):
    G = nx.karate_club_graph()
    function = getattr(nx, f"{name}_subset")
    ours = function(G, iter([5, 20]), iter([25, 26]), backend="spatial")
    assert ours == pytest.approx(function(G, iter([5, 20]), iter([25, 26]), backend="networkx"))


def test_load_sorts_only_the_nodes_that_are_equally_far():
    alternating = nx.path_graph([0, "a", 1, "b", 2])
    assert assert_agrees("load_centrality", alternating)[1] > 0
    assert assert_agrees("load_centrality", nx.path_graph([0, 1, "a"])).error is TypeError


@pytest.mark.parametrize(
    ("states", "error"), [({0: 1, 1: 1}, KeyError), ({0: 1, 1: 0, 2: 0}, ZeroDivisionError)]
)
def test_bad_percolation_states(states, error):
    assert assert_agrees("percolation_centrality", nx.path_graph(3), states=states).error is error


@pytest.mark.parametrize(
    ("name", "edges", "options"),
    [
        ("betweenness_centrality", [(0, 1, Fraction(1, 3))], {"weight": "weight"}),
        ("betweenness_centrality", [(0, 1, np.inf), (1, 2, -np.inf)], {"weight": "weight"}),
        ("betweenness_centrality", [(0, 1, 1)], {"weight": lambda *_: 1}),
        ("edge_betweenness_centrality", [(0, 1, 1), ((0, 1), 1, 1)], {}),
    ],
)
def test_the_unusual_is_declined_before_the_seed_is_used(name, edges, options):
    G, seed = nx.Graph(), random.Random(1)
    G.add_weighted_edges_from(edges)
    with pytest.raises(NotImplementedError):
        getattr(nx, name)(G, k=1, seed=seed, backend="spatial", **options)
    assert seed.getstate() == random.Random(1).getstate()
