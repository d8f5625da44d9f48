import random
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

from tests.algorithms.community.inputs import KINDS, SHAPES, large_flows, weighted
from tests.differential.compare import assert_agrees


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_level_is_that_of_networkx(shape, kind):
    levels = assert_agrees("louvain_partitions", weighted(shape, kind), seed=random.Random(2))
    assert len(levels.items) > 1


@pytest.mark.parametrize("seed", [7, np.random.RandomState(7), np.random.default_rng(7)])
def test_every_kind_of_seed(seed):
    assert_agrees("louvain_communities", nx.les_miserables_graph(), seed=seed)


def test_one_seed_gives_one_partition_on_any_number_of_threads(config, networks):
    G = networks.power_grid()
    expected = nx.community.louvain_communities(G, seed=1, backend="networkx")
    for config.threads in (1, 2, 2):
        assert nx.community.louvain_communities(G, seed=1, backend="spatial") == expected


@pytest.mark.parametrize(
    ("cls", "resolution"), [(nx.Graph, 1), (nx.Graph, 0), (nx.DiGraph, 2.5), (nx.Graph, -1)]
)
def test_late_sweeps_that_skip_nodes_miss_no_move(cls, resolution):
    G = cls(nx.barabasi_albert_graph(1000, 3, seed=1).edges)
    assert_agrees("louvain_communities", G, resolution=resolution, max_level=2, seed=1)


def test_nodes_that_rounding_moves_in_a_circle_are_stopped():
    G = nx.path_graph(5).to_directed()
    nx.set_edge_attributes(G, 0.63, "weight")
    found = nx.community.louvain_communities(G, resolution=1.2, seed=0, backend="spatial")
    assert sorted(map(sorted, found)) in ([[0, 1], [2, 3, 4]], [[0, 1, 2], [3, 4]])


@pytest.mark.parametrize("resolution", [1, 3, 1.5])
def test_large_integers_are_multiplied_exactly(resolution):
    for G in large_flows():
        assert_agrees("louvain_partitions", G, resolution=resolution, seed=1)


@pytest.mark.parametrize("name", ["louvain_partitions", "leiden_partitions"])
@pytest.mark.parametrize(
    ("weights", "resolution"),
    [([np.int64(10**10)] * 2, 1), ([10**9, 0.5], 1), ([2**50, 1], 1), ([1, 1], 2**50)],
    ids=["overflowing", "mixed", "huge", "resolution"],
)
def test_products_that_cannot_be_followed_are_declined_at_once(name, weights, resolution):
    G = nx.MultiDiGraph() if name == "louvain_partitions" else nx.MultiGraph()
    G.add_weighted_edges_from((0, v, weight) for v, weight in enumerate(weights))
    with pytest.raises(NotImplementedError):
        getattr(nx.community, name)(G, resolution=3 * resolution, backend="spatial")


def test_levels_read_the_graph_and_draw_only_when_asked_for():
    def observe(backend):
        G, seed = nx.karate_club_graph(), random.Random(1)
        levels = nx.community.louvain_partitions(G, seed=seed, backend=backend)
        G[0][31]["weight"] = 50
        return [seed.random(), *((level, seed.random()) for level in levels)]

    assert observe("spatial") == observe("networkx")


def test_changing_a_level_does_not_change_the_next():
    G = weighted("lattice", "int")
    sizes = []
    for level in nx.community.louvain_partitions(G, seed=1, backend="spatial"):
        sizes.append(sum(map(len, level)))
        level[0].clear()
    assert len(sizes) > 1
    assert set(sizes) == {len(G)}


@pytest.mark.parametrize(
    "name", ["louvain_partitions", "leiden_partitions", "asyn_lpa_communities"]
)
@pytest.mark.parametrize("weight", [Fraction(1, 3), float("inf"), "3"])
def test_unusual_weights_are_declined_at_once(name, weight):
    G, seed = nx.Graph([(0, 1, {"weight": weight})]), random.Random(1)
    with pytest.raises(NotImplementedError):
        getattr(nx.community, name)(G, weight="weight", seed=seed, backend="spatial")
    assert seed.getstate() == random.Random(1).getstate()
