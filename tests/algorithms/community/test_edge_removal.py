"""Girvan-Newman, where ties and rounding decide which edge goes."""

from functools import partial
from itertools import islice

import networkx as nx
import pytest

import nx_spatial
from nx_spatial.algorithms.centrality import betweenness
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.engines.betweenness import edge_removal
from tests.benchmarks.inputs import load
from tests.differential.compare import assert_agrees, assert_same


def levels(G, count=None, choose=None, backend="spatial"):
    return list(islice(nx.community.girvan_newman(G, choose, backend=backend), count))


@pytest.fixture(autouse=True)
def _without_priority():
    with nx_spatial.disable():
        yield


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
    monkeypatch.setattr(tuning, "betweenness_plain_work", float("inf"))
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


def test_a_node_named_like_a_reversed_arc_is_declined():
    with pytest.raises(NotImplementedError):
        levels(nx.DiGraph([(0, 1), (1, 2), (2, 3), (3, (2, 1))]))


def most_central(G, **options):
    scores = nx.edge_betweenness_centrality(G, **options)
    return max(scores, key=scores.get)


@pytest.fixture
def callers(monkeypatch):
    """The arguments of each call that reaches our betweenness."""
    calls, read = [], betweenness.weighted_adjacency

    def watched(*args):
        calls.append(args)
        return read(*args)

    monkeypatch.setattr(betweenness, "weighted_adjacency", watched)
    return calls


def test_betweenness_inside_a_users_function_follows_the_priorities(callers):
    G, choose = nx.karate_club_graph(), partial(most_central, weight="weight")
    theirs = levels(G, 2, choose, backend="networkx")
    assert_same(levels(G, 2, choose), theirs)
    assert not callers
    with nx_spatial.enable():
        assert_same(levels(G, 2, choose), theirs)
    assert callers


@pytest.mark.parametrize(
    ("shape", "options"),
    [("grid", {}), ("torus", {}), ("doubled", {}), ("torus", {"k": 64, "seed": 1})],
)
def test_a_users_maximum_breaks_ties_as_in_networkx(shape, options):
    def first_choices(backend):
        chosen = []

        def choose(G):
            chosen.append(most_central(G, backend=backend, **options))
            if len(chosen) == 5:
                raise LookupError
            return chosen[-1]

        with pytest.raises(LookupError):
            levels(SYMMETRIC[shape](), None, choose, backend)
        return chosen

    assert first_choices("spatial") == first_choices("networkx")


def test_a_users_function_sees_the_priorities_untouched():
    before, seen = dict(nx.config.backend_priority), []

    def choose(G):
        seen.append(dict(nx.config.backend_priority))
        return most_central(G)

    levels(nx.path_graph(4), 1, choose)
    assert seen == [before]
