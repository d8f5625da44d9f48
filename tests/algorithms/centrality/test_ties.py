"""Ties at the top: a user's `max` picks the node or edge that it picks in networkx."""

import random
from unittest.mock import patch

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nx_spatial
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.engines.betweenness import dependencies, ties
from nx_spatial.engines.linear import current_flow_ties


def top(scores):
    """The items that hold the greatest score, in order."""
    greatest = max(score for score in scores.values() if score == score)
    return [item for item, score in scores.items() if score == greatest]


def theirs(function, *args, **options):
    with nx_spatial.disable():
        return function(*args, **options)


def assert_same_top(function, *args, **options):
    ours = function(*args, backend="spatial", **options)
    assert top(ours) == top(theirs(function, *args, **options))


@pytest.mark.parametrize("weight", [None, "weight"])
def test_removing_the_busiest_edge_of_les_miserables_again_and_again(weight):
    G = nx.les_miserables_graph()
    while G.number_of_edges():
        scores = nx.edge_betweenness_centrality(G, weight=weight, backend="spatial")
        expected = theirs(nx.edge_betweenness_centrality, G, weight=weight)
        assert top(scores) == top(expected)
        G.remove_edge(*max(scores, key=scores.get))


def test_removing_the_busiest_node_of_a_lattice_again_and_again():
    G = nx.grid_2d_graph(9, 9, periodic=True)
    while len(G) > 50:
        scores = nx.betweenness_centrality(G, backend="spatial")
        assert top(scores) == top(theirs(nx.betweenness_centrality, G))
        G.remove_node(max(scores, key=scores.get))


def doubled(G):
    return nx.MultiGraph([*G.edges, *list(G.edges)[::3]])


SHAPES = {
    "grid": lambda: nx.grid_2d_graph(8, 8),
    "torus": lambda: nx.grid_2d_graph(7, 7, periodic=True),
    "hypercube": lambda: nx.hypercube_graph(6),
    "two-way": lambda: nx.grid_2d_graph(8, 8).to_directed(),
    "one-way": lambda: nx.circulant_graph(70, [1, 3, 8], create_using=nx.DiGraph),
    "parallel": lambda: doubled(nx.grid_2d_graph(7, 7, periodic=True)),
    "twins": lambda: nx.disjoint_union_all([nx.grid_2d_graph(5, 6)] * 2 + [nx.path_graph(9)]),
    "cliques": lambda: nx.ring_of_cliques(10, 5),
    "cycle": lambda: nx.cycle_graph(90),
    "tiny": lambda: nx.grid_2d_graph(4, 4),
}


def subset(G):
    nodes = list(G)
    return {"sources": nodes[::-1] + nodes, "targets": nodes}


CALLS = {
    "nodes": (nx.betweenness_centrality, lambda G: {}),
    "raw": (nx.betweenness_centrality, lambda G: {"normalized": False}),
    "endpoints": (nx.betweenness_centrality, lambda G: {"endpoints": True}),
    "sample": (nx.betweenness_centrality, lambda G: {"k": len(G) - 1, "seed": 1}),
    "edges": (nx.edge_betweenness_centrality, lambda G: {}),
    "shuffled": (nx.edge_betweenness_centrality, lambda G: {"k": len(G), "seed": 1}),
    "subset": (nx.betweenness_centrality_subset, subset),
    "edge subset": (nx.edge_betweenness_centrality_subset, subset),
    "load": (nx.load_centrality, lambda G: {}),
    "near load": (nx.load_centrality, lambda G: {"cutoff": 4}),
    "percolation": (nx.percolation_centrality, lambda G: {"states": dict.fromkeys(G, 0.3)}),
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("shape", SHAPES)
def test_symmetric_graphs(shape, call):
    G, (function, options) = SHAPES[shape](), CALLS[call]
    nx.set_edge_attributes(G, 0.1, "length")
    assert_same_top(function, G, **options(G))
    assert_same_top(function, G, weight="length", **options(G))


@pytest.mark.parametrize("shape", SHAPES)
def test_edge_load(shape):
    assert_same_top(nx.edge_load_centrality, SHAPES[shape]())


@pytest.mark.parametrize("call", [*CALLS, "edge load"])
@given(
    seed=st.integers(0, 10**6),
    kind=st.sampled_from([nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]),
    lengths=st.sampled_from([None, (1, 2), (0.1, 0.2, 0.3), (0, 1, 1)]),
)
def test_a_settled_score_has_every_bit_of_networkx(call, seed, kind, lengths):
    rng, G = random.Random(seed), nx.empty_graph(14, kind)
    for _ in range(40):
        G.add_edge(rng.randrange(14), rng.randrange(14), length=rng.choice(lengths or [1]))
    if call == "edge load":
        function, options = nx.edge_load_centrality, {}
    else:
        function, options = CALLS[call][0], CALLS[call][1](G) | {"weight": lengths and "length"}
    with (
        patch.multiple(
            tuning, betweenness_plain_work=0, betweenness_cached_batches=0, betweenness_chunk_work=2
        ),
        patch.object(ties, "tied_at_the_top", lambda scores, _: scores == scores),
    ):
        assert function(G, backend="spatial", **options) == theirs(function, G, **options)


def test_threads_change_no_bit(config):
    G, found = nx.grid_2d_graph(20, 20, periodic=True), []
    for config.threads in (1, 2, 8):
        found.append(nx.edge_betweenness_centrality(G, backend="spatial"))
    assert found[0] == found[1] == found[2] == theirs(nx.edge_betweenness_centrality, G)


@pytest.fixture
def second_passes(monkeypatch):
    passes, run = [], ties.dependencies_in_order
    monkeypatch.setattr(
        ties, "dependencies_in_order", lambda *args: passes.append(args) or run(*args)
    )
    return passes


@pytest.mark.per_cpu
@pytest.mark.parametrize(
    ("G", "count"),
    [
        (nx.path_graph(200), 0),
        (nx.cycle_graph(200), 0),
        (nx.les_miserables_graph(), 0),
        (nx.grid_2d_graph(10, 10), 1),
    ],
    ids=["unique paths", "halves", "a clear lead", "thirds"],
)
def test_only_rounded_ties_are_summed_again(G, count, second_passes):
    assert_same_top(nx.betweenness_centrality, G)
    assert len(second_passes) == count


def test_ties_are_left_beyond_the_stated_size(second_passes, monkeypatch):
    monkeypatch.setattr(dependencies, "MOST_SETTLED_STEPS", 100 * (100 + 360 / 20) - 1)
    nx.betweenness_centrality(nx.grid_2d_graph(10, 10), backend="spatial")
    assert not second_passes


CURRENT_FLOW = [nx.current_flow_betweenness_centrality, nx.edge_current_flow_betweenness_centrality]


@pytest.mark.parametrize("function", CURRENT_FLOW)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"weight": "length", "normalized": False},
        {"solver": "lu"},
        {"solver": "cg"},
        {"dtype": "float32"},
    ],
    ids=str,
)
@pytest.mark.parametrize("shape", ["grid", "torus", "parallel", "cliques", "tiny"])
def test_current_flow(shape, options, function):
    G = SHAPES[shape]()
    nx.set_edge_attributes(G, 0.1, "length")
    assert_same_top(function, G, **options)


@pytest.mark.parametrize("function", CURRENT_FLOW)
@given(seed=st.integers(0, 10**6), kind=st.sampled_from([nx.Graph, nx.MultiGraph]))
def test_a_settled_current_has_every_bit_of_networkx(function, seed, kind):
    rng, G = random.Random(seed), nx.cycle_graph(14, kind)
    for _ in range(25):
        G.add_edge(rng.randrange(14), rng.randrange(14), length=rng.uniform(1, 2))
    with patch.object(current_flow_ties, "tied_at_the_top", lambda scores, _: scores == scores):
        ours = function(G, weight="length", backend="spatial")
    assert ours == theirs(function, G, weight="length")


def test_girvan_newman_by_current_flow():
    def most_current(G):
        scores = nx.edge_current_flow_betweenness_centrality(G)
        return max(scores, key=scores.get)

    def first_split():
        return next(nx.community.girvan_newman(nx.grid_2d_graph(6, 6, periodic=True), most_current))

    with nx_spatial.enable():
        assert first_split() == theirs(first_split)
