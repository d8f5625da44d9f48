import random

import networkx as nx
import numpy as np
import pytest

from nx_spatial.compat.versions import NETWORKX_RUNS_LEIDEN
from tests.algorithms.community.inputs import KINDS, SHAPES, large_flows, weighted
from tests.differential.compare import assert_agrees

against_networkx = pytest.mark.skipif(
    not NETWORKX_RUNS_LEIDEN, reason="this networkx has no Leiden of its own"
)
MODULARITY = {"metric": "modularity"} if NETWORKX_RUNS_LEIDEN else {}


@against_networkx
@pytest.mark.parametrize(("metric", "resolution"), [("modularity", 1), ("cpm", 0.05)])
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_level_is_that_of_networkx(shape, kind, metric, resolution):
    G, seed = weighted(shape, kind), random.Random(2)
    levels = assert_agrees("leiden_partitions", G, metric=metric, resolution=resolution, seed=seed)
    assert len(levels.items) > 1


@against_networkx
@pytest.mark.parametrize(
    "options", [{"theta": 0}, {"theta": -1e-4}, {"theta": -1}, {"seed": np.random.RandomState(1)}]
)
def test_odd_arguments(options):
    G = nx.karate_club_graph()
    assert_agrees("leiden_communities", G, **{"seed": 1, "resolution": 0.2, **options})


@against_networkx
@pytest.mark.parametrize(
    ("metric", "resolution"), [("modularity", 1), ("modularity", 1.5), ("cpm", 1e-4), ("cpm", 0.01)]
)
@pytest.mark.parametrize(
    "G",
    [
        nx.star_graph(60),
        nx.star_graph(60).to_directed(),
        nx.wheel_graph(40),
        nx.windmill_graph(20, 3),
        nx.complete_bipartite_graph(2, 40),
    ],
    ids=["star", "directed star", "wheel", "windmill", "two hubs"],
)
def test_ties_at_a_hub_are_settled_as_in_networkx(G, metric, resolution):
    nx.set_edge_attributes(G, 0.1, "weight")
    for seed in range(4):
        assert_agrees("leiden_partitions", G, metric=metric, resolution=resolution, seed=seed)


@against_networkx
def test_large_integers_are_multiplied_exactly():
    for G in large_flows():
        assert_agrees("leiden_partitions", G, metric="modularity", seed=1)


def test_a_seed_gives_the_partition_of_networkx_3_7_on_every_version():
    found = nx.community.leiden_communities(
        nx.karate_club_graph(), seed=1, backend="spatial", **MODULARITY
    )
    assert list(map(sorted, found)) == [
        [0, 1, 2, 3, 7, 11, 12, 13, 17, 19, 21],
        [4, 5, 6, 10, 16],
        [24, 25, 28, 31],
        [8, 9, 14, 15, 18, 20, 22, 23, 26, 27, 29, 30, 32, 33],
    ]


def test_communities_are_connected_and_as_good_as_those_of_louvain():
    G = weighted("hubs", "float")
    levels = list(nx.community.leiden_partitions(G, seed=1, backend="spatial", **MODULARITY))
    assert all(nx.is_connected(G.subgraph(community)) for level in levels for community in level)
    louvain = nx.community.louvain_communities(G, seed=1)
    assert nx.community.modularity(G, levels[-1]) > nx.community.modularity(G, louvain) - 0.02


@pytest.mark.skipif(NETWORKX_RUNS_LEIDEN, reason="only networkx 3.6 takes them by position")
def test_arguments_by_position():
    G = nx.karate_club_graph()
    first = next(nx.community.leiden_partitions(G, None, 2, 5, backend="spatial"))
    assert nx.community.leiden_communities(G, None, 2, 1, 5, backend="spatial") == first
