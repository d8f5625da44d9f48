"""Girvan-Newman, where ties and rounding decide which edge goes."""

from itertools import islice

import networkx as nx
import pytest

import nx_spatial
from nx_spatial.algorithms.centrality import betweenness
from nx_spatial.algorithms.community import edge_removal
from tests.benchmarks.inputs import load
from tests.differential.compare import assert_agrees, assert_same


def levels(G, count=None, choose=None, backend="spatial"):
    with nx_spatial.disable():
        return list(islice(nx.community.girvan_newman(G, choose, backend=backend), count))


def test_karate_club():
    first = assert_agrees("girvan_newman", nx.karate_club_graph()).items[0][0]
    assert {v + 1 for v in first} == {1, 2, 4, 5, 6, 7, 8, 11, 12, 13, 14, 17, 18, 20, 22}


SYMMETRIC = {
    "grid": lambda: nx.grid_2d_graph(9, 9),
    "torus": lambda: nx.grid_2d_graph(8, 8, periodic=True),
    "twins": lambda: nx.disjoint_union_all([nx.les_miserables_graph()] * 2),
    "cliques": lambda: nx.ring_of_cliques(12, 6),
    "doubled": lambda: nx.MultiGraph([*nx.grid_2d_graph(9, 8).edges] * 2),
    "scale-free": lambda: load("scale-free:120 strings"),
}


@pytest.mark.parametrize("shape", SYMMETRIC)
def test_the_fast_scores_choose_as_the_exact_ones(shape, monkeypatch):
    G = SYMMETRIC[shape]()
    fast = levels(G)
    monkeypatch.setattr(edge_removal, "SMALL_WORK", float("inf"))
    assert fast == levels(G)


@pytest.mark.parametrize("shape", ["grid", "cliques"])
def test_ties_in_large_components_go_as_in_networkx(shape):
    G = SYMMETRIC[shape]()
    assert_same(levels(G, 3), levels(G, 3, backend="networkx"))


@pytest.mark.parametrize("weights", ["integer", "uniform"])
def test_weighted_partition(weights):
    assert_agrees("edge_betweenness_partition", load(f"streets:100 {weights}"), 3, weight="weight")


def test_nothing_is_read_before_the_first_level_and_nothing_after():
    G = nx.path_graph(4)
    lazy = nx.community.girvan_newman(G, backend="spatial")
    nx.add_path(G, [3, 4, 5])
    assert next(lazy) == ({0, 1, 2}, {3, 4, 5})
    G.clear()
    assert len(list(lazy)) == 4


def test_a_level_removes_no_more_edges_than_it_needs(monkeypatch):
    removed, remove = [], edge_removal.EdgeRemoval._remove
    monkeypatch.setattr(
        edge_removal.EdgeRemoval, "_remove", lambda *args: removed.append(remove(*args))
    )
    levels(nx.cycle_graph(30), 1)
    assert len(removed) == 2


def test_betweenness_inside_a_users_function_is_ours(monkeypatch):
    def most_central(G):
        scores = nx.edge_betweenness_centrality(G, weight="weight")
        return max(scores, key=scores.get)

    calls, read = [], betweenness.weighted_adjacency
    monkeypatch.setattr(betweenness, "weighted_adjacency", lambda *a: calls.append(a) or read(*a))
    G = nx.karate_club_graph()
    theirs = levels(G, 2, most_central, backend="networkx")
    assert not calls
    assert_same(levels(G, 2, most_central), theirs)
    assert calls
