import math
import random

import networkx as nx
import numpy as np
import pytest

from tests.differential.compare import assert_agrees

BY_NODE = ("triangles", "clustering", "square_clustering", "generalized_degree")


def weighted(G, values, seed=0):
    rng = random.Random(seed)
    for _, _, data in G.edges(data=True):
        data["weight"] = rng.choice(values)
    return G


@pytest.fixture(scope="module", params=[nx.Graph, nx.DiGraph])
def large(request):
    """Enough for threads and for renumbered bit rows, with hubs and loops."""
    rng = random.Random(1)
    edges = [*nx.powerlaw_cluster_graph(700, 18, 0.6, seed=1).edges, (3, 3), (650, 650)]
    edges += [(v, u) for u, v in rng.sample(edges, 2000)]
    rng.shuffle(edges)
    return weighted(request.param((f"n{u}", f"n{v}") for u, v in edges), [0.5, 1, 7.25])


@pytest.mark.per_cpu
@pytest.mark.parametrize(
    ("name", "options"), [*[(name, {}) for name in BY_NODE], ("clustering", {"weight": "weight"})]
)
def test_large_graphs_on_any_number_of_threads(large, name, options, config):
    function, sample = getattr(nx, name), list(large)[::15]
    config.threads = 3
    some = assert_agrees(name, large, sample, **options)
    if isinstance(some, dict):
        threaded = function(large, backend="spatial", **options)
        config.threads = 1
        assert function(large, backend="spatial", **options) == threaded
        assert some.items() <= threaded.items()


def test_transitivity_of_a_large_graph(large):
    assert_agrees("transitivity", large)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    "values",
    [
        [-1, 1],
        [-3, -2, 2, 3],
        [-0.1, 0.1, 0.7, -0.7],
        [-1, -2.5],
        [0],
        [0, -1],
        [np.float64(0)],
        [1, math.inf],
        [1, 1e-150],
        [-1e150, 1],
    ],
    ids=str,
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_weights_that_cancel_vanish_or_overflow(values, directed):
    for seed in range(12):
        G = weighted(nx.gnm_random_graph(8, 16, seed, directed), values, seed)
        assert_agrees("clustering", G, weight="weight")
        assert_agrees("average_clustering", G, weight="weight", count_zeros=False)


class Unreadable(dict):
    def __iter__(self):
        raise AssertionError("a far row was read")

    keys = items = __len__ = __iter__


@pytest.mark.parametrize("name", BY_NODE)
def test_a_query_for_a_few_nodes_reads_only_their_surroundings(name):
    G = nx.watts_strogatz_graph(300, 4, 0)
    expected = getattr(nx, name)(G, range(6), backend="networkx")
    G._adj[150] = Unreadable()
    assert getattr(nx, name)(G, range(6), backend="spatial") == expected
    assert getattr(nx, name)(G, 2, backend="spatial") == expected[2]


def test_an_edit_between_calls_counts():
    G = weighted(nx.wheel_graph(9), [1, 2])
    for edit in (lambda: G[0][1].update(weight=9), lambda: G.add_edge(2, 5), lambda: None):
        assert_agrees("clustering", G, weight="weight")
        assert_agrees("triangles", G)
        edit()


def test_a_node_that_is_not_there():
    G = nx.complete_graph(4)
    for name in (*BY_NODE, "average_clustering"):
        for nodes in (7, [7], [[1]], 1.0):
            assert_agrees(name, G, nodes)


def test_the_example_of_five_friends():
    G = nx.Graph(["AB", "AC", "BC", "EA", "EB", "EC", "ED"])
    assert nx.clustering(G, "E", backend="spatial") == 0.5
