"""Cycles and listed paths, on graphs that are larger than the differential cases draw."""

import random
from fractions import Fraction
from itertools import islice

import networkx as nx
import numpy as np
import pytest

from tests.differential.compare import assert_agrees, assert_unchanged_by_priority

CLASSES = (nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph)
seeds = pytest.mark.parametrize("seed", range(4))


def sparse(seed, n, m, cls=None, weights=(1, 2, 3)):
    """A random graph whose nodes are ints in some places and equal NumPy ints in others."""
    G, rng = (cls or CLASSES[seed % 4])(), random.Random(seed)
    for _ in range(m):
        u, v = (rng.choice([int, np.int64])(37 * node) for node in rng.sample(range(n), 2))
        G.add_edge(u, v, weight=rng.choice(weights))
    return G


@seeds
def test_one_cycle_the_shortest_and_a_basis(seed):
    G = sparse(seed, 300, 280 + 40 * seed, nx.Graph)
    assert_agrees("girth", G)
    assert_agrees("cycle_basis", G)
    for orientation in None, "reverse", "ignore":
        assert_agrees("find_cycle", sparse(seed, 300, 330), orientation=orientation)


@pytest.mark.parametrize(
    ("G", "girth"),
    [(nx.petersen_graph(), 5), (nx.heawood_graph(), 6), (nx.LCF_graph(24, [12, 7, -7], 8), 7)],
)
def test_girth_of_cages(G, girth):
    assert assert_agrees("girth", G) == girth


@seeds
@pytest.mark.parametrize("name", ["simple_cycles", "chordless_cycles"])
def test_all_cycles(name, seed):
    assert assert_agrees(name, sparse(seed, 60, 95 if seed % 2 else 62)).items
    assert assert_agrees(name, sparse(seed, 50, 130 if seed % 2 else 80), 6).items
    assert_agrees(name, sparse(seed, 20, 120), 2)


@pytest.mark.parametrize("name", ["simple_cycles", "chordless_cycles"])
def test_a_hub_in_many_blocks(name):
    assert_agrees(name, nx.windmill_graph(20, 4))


@seeds
def test_eulerian_trails(seed):
    G = nx.MultiDiGraph(sparse(seed, 50, 200, nx.Graph))
    G = G if seed % 2 else nx.MultiGraph(list(G.edges()))
    assert len(assert_agrees("eulerian_circuit", G, keys=True).items) == len(G.edges)
    G.remove_edge(*next(iter(G.edges)))
    assert len(assert_agrees("eulerian_path", G, keys=True).items) == len(G.edges)


@seeds
def test_listed_paths(seed):
    G = sparse(seed, 60, 130, weights=(0, 1, 1, 2, 1.0))
    source, *targets = list(G)[::9]
    assert_agrees("all_simple_paths", G, source, targets[-1], 6)
    assert_agrees("all_simple_edge_paths", G, source, targets, 5)
    assert_agrees(
        "all_simple_paths", sparse(seed, 60, 100 if seed % 2 else 64), source, targets[:2]
    )
    for method in "unweighted", "dijkstra", "bellman-ford":
        assert_agrees("single_source_all_shortest_paths", G, source, "weight", method)
        assert_agrees("all_shortest_paths", G, source, targets[0], "weight", method)


def test_a_clique_that_leads_nowhere_is_not_searched():
    G = nx.complete_graph(30)
    G.add_edge(0, "end")
    assert list(nx.all_simple_paths(G, 0, "end", backend="spatial")) == [[0, "end"]]


@pytest.mark.parametrize("seed", range(12))
def test_edits_between_simple_paths_count(seed):
    def program():
        G, rng = nx.MultiDiGraph(sparse(seed, 40, 70, nx.Graph)), random.Random(seed)
        source, target = list(G)[:2]
        for path in islice(nx.all_simple_paths(G, source, target, 7), 30):
            yield path
            G.add_edge(rng.choice([v for v in G if seed == 0 or v not in path]), target)

    assert_unchanged_by_priority(program)


@pytest.mark.parametrize("weights", [(1, 2, 5), (0.1, 0.2, 0.7), (1, 0.5), (-0.1, *[0.7, 3] * 9)])
def test_all_pairs(weights):
    G = sparse(1, 40, 100, weights=weights)
    for name in "floyd_warshall", "floyd_warshall_predecessor_and_distance", "johnson":
        assert_agrees(name, G)


@pytest.mark.parametrize("seed", range(8))
def test_negative_cycles(seed):
    G = sparse(seed, 100, 300, nx.DiGraph, (-2, 1, 2, 3, 4.5))
    assert_agrees("negative_edge_cycle", G, heuristic=seed < 6)
    assert_agrees("find_negative_cycle", G, next(iter(G)))


def test_a_lone_negative_loop_ends_as_in_networkx():
    G = nx.DiGraph([(0, 0, {"weight": -1})])
    assert_unchanged_by_priority(lambda: nx.find_negative_cycle(G, 0))


def test_an_unusual_weight_far_from_the_source():
    G = nx.path_graph(6)
    G[4][5]["weight"] = Fraction(1, 3)
    assert_unchanged_by_priority(lambda: nx.single_source_all_shortest_paths(G, 0, "weight"))


def test_a_long_cycle_needs_no_recursion():
    n = 20_000
    G, ours = nx.cycle_graph(n), {"backend": "spatial"}
    assert nx.girth(G, **ours) == len(nx.find_cycle(G, **ours)) == n
    for lister in nx.cycle_basis, nx.simple_cycles, nx.chordless_cycles:
        assert list(map(len, lister(G, **ours))) == [n]
    assert len(list(nx.eulerian_circuit(G, **ours))) == n
    assert list(map(len, nx.all_simple_paths(G, 0, 1, **ours))) == [2, n]
    assert list(map(len, nx.all_shortest_paths(G, 0, n // 2, **ours))) == [n // 2 + 1] * 2


def test_too_many_paths_are_refused_at_once():
    with pytest.raises(MemoryError):
        next(nx.all_pairs_all_shortest_paths(nx.grid_2d_graph(40, 40), backend="spatial"))
    with pytest.raises(MemoryError):
        nx.johnson(nx.path_graph(20_000), backend="spatial")


@pytest.mark.parametrize("weights", [(1,), (0, 1, 2), (0.1, 0.2, 0.3)])
def test_a_minimum_cycle_basis_starts_each_cycle_where_networkx_does(weights):
    G, rng = nx.grid_2d_graph(4, 5, periodic=True), random.Random(1)
    nx.set_edge_attributes(G, {edge: rng.choice(weights) for edge in G.edges}, "weight")
    assert len(assert_agrees("minimum_cycle_basis", G, "weight")) == 21


def test_a_minimum_cycle_basis_of_numpy_nodes():
    G = nx.Graph(list(np.array(nx.wheel_graph(5).edges)))
    cycles = nx.minimum_cycle_basis(G, backend="spatial")
    assert sorted(map(sorted, cycles)) == [[0, 1, 2], [0, 1, 4], [0, 2, 3], [0, 3, 4]]


@pytest.mark.parametrize("edge", [(0, 2, -1), (0, 2, float("inf")), (0, (0, 1), 1)])
def test_a_minimum_cycle_basis_declines(edge):
    G = nx.cycle_graph(4)
    G.add_weighted_edges_from([edge])
    with pytest.raises(NotImplementedError):
        nx.minimum_cycle_basis(G, "weight", backend="spatial")
