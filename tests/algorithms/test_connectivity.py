"""Connectivity, group betweenness and VoteRank, on graphs that the harness does not draw."""

import random

import networkx as nx
import numpy as np
import pytest

from tests.differential.compare import Raised, assert_agrees, parts


def two_clusters(seed, directed):
    """Dense clusters and a few links, so that the least cut is below every degree."""
    rng = random.Random(seed)
    G = nx.DiGraph() if directed else nx.Graph()
    G.add_nodes_from(rng.sample(range(24), 24))
    for cluster in range(12), range(12, 24):
        G.add_edges_from((u, v) for u in cluster for v in cluster if u != v and rng.random() < 0.7)
    for _ in range(rng.randint(1, 5)):
        G.add_edge(rng.randrange(12), rng.randrange(12, 24))
        G.add_edge(rng.randrange(12, 24), rng.randrange(12))
    return G


@pytest.mark.parametrize("name", ["node_connectivity", "edge_connectivity"])
@pytest.mark.parametrize("directed", [False, True])
def test_a_cut_below_the_least_degree_is_found(name, directed):
    for seed in range(8):
        assert_agrees(name, two_clusters(seed, directed))


def test_a_long_ring_and_a_torus():
    ring, torus = nx.cycle_graph(50_000), nx.grid_2d_graph(100, 100, periodic=True)
    for function in nx.node_connectivity, nx.edge_connectivity:
        assert [function(G, backend="spatial") for G in (ring, torus)] == [2, 4]


def test_searches_need_not_cross_a_hub():
    """With the hubs ranked late, each of the searches would read their rows, for minutes in all."""
    G = nx.cycle_graph(100_000)
    G.add_edges_from((hub, v) for hub in "ab" for v in range(100_000))
    assert nx.node_connectivity(G, backend="spatial") == 4


def test_loops_and_parallel_edges_raise_the_bound_on_a_cut_as_in_networkx():
    for seed in range(40):
        rng = random.Random(seed)
        G = nx.MultiGraph(nx.gnm_random_graph(20, 45, seed))
        G.add_edges_from([*G.edges()] if seed % 2 else [(v, v) for v in G])
        G = nx.relabel_nodes(G, dict(enumerate(rng.sample(range(1000), 20))))
        assert_agrees("edge_connectivity", G)
    assert_agrees("edge_connectivity", nx.MultiGraph([*nx.complete_graph(4).edges] * 2))


def test_what_only_networkx_defines_is_declined():
    G = nx.cycle_graph(5)
    for call in (
        lambda: nx.prominent_group(nx.path_graph([0, (1, 2), 3]), 1, backend="spatial"),
        lambda: nx.edge_connectivity(G, 0, 2, nx.flow.dinitz, cutoff=1, backend="spatial"),
        lambda: nx.node_connectivity(G, flow_func=lambda *_, **__: None, backend="spatial"),
    ):
        with pytest.raises(NotImplementedError):
            call()


@pytest.mark.parametrize("directed", [False, True])
def test_group_betweenness_follows_the_order_of_sets(directed):
    for seed in range(30):
        rng = random.Random(seed)
        G = nx.gnm_random_graph(20, rng.choice([15, 40]), seed, directed)
        G = nx.relabel_nodes(G, dict(enumerate(rng.sample(range(1000), 20))))
        assert_agrees("group_betweenness_centrality", G, rng.sample(list(G), 9))


@pytest.mark.parametrize("options", [{}, {"greedy": True}, {"C": [(1, 1)], "normalized": False}])
def test_the_prominent_group_breaks_ties_as_networkx_does(options):
    assert_agrees("prominent_group", nx.grid_2d_graph(3, 3), 2, **options)


def test_voterank_breaks_ties_as_networkx_does():
    for G in nx.barabasi_albert_graph(150, 3, seed=1), nx.grid_2d_graph(12, 12):
        assert_agrees("voterank", G)


@pytest.mark.parametrize("label", [str, lambda v: 64 * v, lambda v: (v % 7, v)])
@pytest.mark.parametrize("directed", [False, True])
def test_k_edge_components_of_clusters(directed, label):
    """The cuts between clusters have large sides, whose order shows in the result."""
    G = nx.planted_partition_graph(5, 9, 0.55, 0.01, seed=1, directed=directed)
    G = nx.relabel_nodes(G, label)
    for k in 2, 3:
        assert_agrees("k_edge_components", G, k)


def test_k_edge_components_do_not_recurse():
    G = nx.circular_ladder_graph(600)
    G.add_edge(0, "leaf")
    found = nx.k_edge_components(G, 3, backend="spatial")
    assert sorted(found, key=len) == [{"leaf"}, set(range(1200))]


def test_bridge_components_see_edits_before_the_first():
    G = nx.path_graph(4)
    found = nx.k_edge_components(G, 2, backend="spatial")
    G.add_edge(0, 2)
    assert next(found) == {0, 1, 2}
    G.add_edge(0, 3)
    assert list(found) == [{3}]


@pytest.mark.parametrize("name", ["minimum_edge_cut", "minimum_node_cut"])
@pytest.mark.parametrize("directed", [False, True])
def test_minimum_cuts(directed, name):
    for seed in range(4):
        G = nx.relabel_nodes(two_clusters(seed, directed), lambda v: 64 * v)
        assert isinstance(assert_agrees(name, G, also_forced=True), set)
        assert isinstance(assert_agrees(name, G, 0, 64 * 23), set)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    "name",
    ["minimum_st_edge_cut", "minimum_st_node_cut", "edge_disjoint_paths", "node_disjoint_paths"],
)
def test_many_paths_between_two_nodes(name, directed):
    """The nodes collide in a set, and the rows name them by objects of another type."""
    G = nx.empty_graph(range(0, 64 * 100, 64), nx.DiGraph if directed else nx.Graph)
    G.add_edges_from(64 * np.random.default_rng(1).integers(2, 100, (500, 2)))
    G.add_edges_from([(0, v) for v in list(G)[2:22]] + [(v, 64) for v in list(G)[70:]])
    assert len(parts(assert_agrees(name, G, 0, 64))) > 15


@pytest.mark.parametrize("name", ["edge_disjoint_paths", "node_disjoint_paths"])
@pytest.mark.parametrize("ends", [(2, 1), (1, 0), (0, 0), (2, 2)])
def test_no_path_leaves_a_dead_end_or_enters_a_root(name, ends):
    G = nx.path_graph(3, nx.DiGraph)
    assert parts(assert_agrees(name, G, *ends)) == [Raised(nx.NetworkXNoPath)]


@pytest.mark.parametrize("name", ["minimum_edge_cut", "minimum_node_cut"])
def test_a_cut_that_few_of_many_pairs_meet(name):
    G = nx.circular_ladder_graph(40)
    G.add_edges_from([*nx.complete_graph(range(-4, 0)).edges, (-1, 9), (-2, 30)])
    for label in str, lambda v: v + 4:
        assert len(assert_agrees(name, nx.relabel_nodes(G, label))) == 2
