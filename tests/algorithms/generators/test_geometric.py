import math
import random

import networkx as nx
import numpy as np
import pytest

from tests.differential.compare import assert_same
from tests.seeds import assert_same_draws

GRID = {v: (v % 12 / 10, v // 12 / 10) for v in range(144)}


def assert_same_edges(name, *args, **kwargs):
    outcomes = []
    for backend in ("spatial", "networkx"):
        seed = random.Random(2)
        G = getattr(nx, name)(*args, **kwargs, seed=seed, backend=backend)
        outcomes.append((list(G.nodes.data()), nx.to_dict_of_lists(G), seed.getstate()))
    assert outcomes[0] == outcomes[1]
    assert G.size() > 0


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("random_geometric_graph", (50, 0.2)),
        ("soft_random_geometric_graph", (50, 0.2)),
        ("thresholded_random_geometric_graph", (50, 0.2, 1)),
        ("geographical_threshold_graph", (50, 50)),
        ("waxman_graph", (50,)),
        ("waxman_graph", (50, 0.4, 0.1, 1)),
    ],
)
def test_every_kind_of_seed_ends_in_the_same_state(name, args):
    assert_same_draws(name, *args)


@pytest.mark.per_cpu
@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("random_geometric_graph", (20_000, 0.002)),
        ("soft_random_geometric_graph", (1500, 0.1, 3)),
        ("thresholded_random_geometric_graph", (1500, 0.03, 2)),
        ("geographical_threshold_graph", (1100, 700)),
        ("waxman_graph", (1100, 0.4, 0.03)),
        ("waxman_graph", (200, 0.4, 0.1, 2.5)),
    ],
)
def test_larger_graphs(name, args):
    assert_same_edges(name, *args)


@pytest.mark.parametrize("theta", [25, 50, 100, 200])
def test_rounding_decides_pairs_at_the_threshold(theta):
    weight = dict.fromkeys(GRID, 1)
    assert_same_edges("geographical_threshold_graph", 144, theta, pos=GRID, weight=weight)


@pytest.mark.parametrize("radius", [0.1, 0.3, 0.5])
def test_rounding_decides_pairs_at_the_radius(radius):
    assert_same_edges("random_geometric_graph", 144, radius, pos=GRID)


def test_two_nodes_in_one_place_fail_as_in_networkx():
    for backend in ("spatial", "networkx"):
        with pytest.raises(ZeroDivisionError):
            nx.geographical_threshold_graph(144, 50, pos={**GRID, 9: GRID[0]}, backend=backend)


@pytest.mark.parametrize("p", [1, 2, 2.5, math.inf])
@pytest.mark.parametrize("form", [np.ndarray.tolist, np.asarray])
def test_p_dist_sees_the_very_same_distances(form, p):
    pos = dict(enumerate(form(np.random.default_rng(1).random((80, 5)))))
    ours, theirs = [], []
    for seen, backend in ((ours, "spatial"), (theirs, "networkx")):

        def p_dist(distance, seen=seen):
            seen.append((type(distance), distance))
            return 0.5

        nx.soft_random_geometric_graph(80, 1, 5, pos, p, p_dist, backend=backend)
    assert ours == theirs != []


@pytest.mark.per_cpu
def test_a_draw_at_the_very_chance_of_a_link():
    points = np.random.default_rng(1).random((30, 2)).tolist()
    distances = [math.dist(a, b) for i, a in enumerate(points) for b in points[i + 1 :]]
    chances = [0.4 * math.exp(-d / (0.1 * max(distances))) for d in distances]
    trials = [math.nextafter(c, 0) if i % 2 else c for i, c in enumerate(chances)]
    graphs = []
    for backend in ("spatial", "networkx"):
        seed = random.Random()
        seed.random = iter([x for point in points for x in point] + trials).__next__
        graphs.append(nx.waxman_graph(30, seed=seed, backend=backend))
    assert_same(*graphs)
    assert graphs[0].size() == len(trials) // 2


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("random_geometric_graph", (10**12, 0.1)),
        ("random_geometric_graph", (100_000, 2)),
        ("geographical_threshold_graph", (100_000, 0.001)),
        ("geographical_threshold_graph", (100_000, 0)),
        ("waxman_graph", (100_000, 1, 10)),
    ],
)
def test_a_graph_too_large_is_refused_at_once(name, args):
    with pytest.raises(MemoryError, match="a graph of"):
        getattr(nx, name)(*args, backend="spatial")
