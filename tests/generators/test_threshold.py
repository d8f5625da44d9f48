import math

import networkx as nx
import numpy as np
import pytest

from nx_spatial.geometry import locate
from tests.generators.spaces import SPACES, distances, positions_of, space


def pairs_where(linked):
    return [tuple(pair) for pair in np.argwhere(np.triu(linked, 1)).tolist()]


def fitness_of(G):
    return np.array([value for _, value in G.nodes(data="fitness")])


def brute_force(G, r, beta, rule):
    w = fitness_of(G)
    score = w[:, None] + w if rule == "sum" else np.abs(w[:, None] - w)
    with np.errstate(all="ignore"):
        return pairs_where(score * r ** -float(beta) >= G.graph["theta"])


@pytest.mark.parametrize("name", SPACES)
@pytest.mark.parametrize("rule", ["difference", "sum"])
def test_fitness_graph_equals_its_definition(name, rule):
    n = 80 if name == "callable" else 520
    arguments, r = space(name, n)
    for beta in (0, 0.2, 2, 25):
        G = nx.geographical_fitness_graph(n, beta, mean_degree=12, rule=rule, seed=1, **arguments)
        assert G.number_of_edges() == 6 * n
        assert list(G.edges) == brute_force(G, r, beta, rule)
        theta = G.graph["theta"] / 3
        H = nx.geographical_fitness_graph(n, beta, theta=theta, rule=rule, seed=1, **arguments)
        assert list(H.edges) == brute_force(H, r, beta, rule)


@pytest.mark.parametrize("rule", ["difference", "sum"])
@pytest.mark.parametrize(("beta", "theta"), [(0, 2), (1, 16), (2, 128), (2, 0.001)])
def test_pairs_exactly_at_the_threshold_are_linked(rule, beta, theta):
    arguments, r = space("repeats", 200)
    fitness = np.arange(200) % 5 - 1
    G = nx.geographical_fitness_graph(
        200, beta, theta=theta, rule=rule, fitness=fitness, **arguments
    )
    assert list(G.edges) == brute_force(G, r, beta, rule)


@pytest.mark.parametrize("name", SPACES)
def test_geometric_graph_equals_its_definition(name):
    n = 80 if name == "callable" else 520
    arguments, r = space(name, n)
    for radius in (0, 1 / 16, 8e5 if name == "sphere" else 0.2):
        G = nx.periodic_geometric_graph(n, radius, **arguments)
        assert list(G.edges) == pairs_where(r <= radius)


@pytest.mark.parametrize(("theta", "rate"), [(6, 1), (2.5, 2), (0, 1), (99, 1)])
def test_threshold_graph_equals_its_definition(theta, rate):
    G = nx.threshold_fitness_graph(300, theta, rate=rate, seed=1)
    w = fitness_of(G)
    assert list(G.edges) == pairs_where(w[:, None] + w >= theta)
    assert w.mean() == pytest.approx(1 / rate, rel=0.2)
    assert "pos" not in G.nodes[0]


def test_threshold_graph_has_degrees_falling_as_the_inverse_square():
    degrees = np.array([k for _, k in nx.threshold_fitness_graph(20_000, 11, seed=1).degree])
    assert (degrees >= 10).sum() / (degrees >= 100).sum() == pytest.approx(10, rel=0.35)


def test_edges_wrap_around():
    G = nx.periodic_geometric_graph(2, 0.2, pos={0: (0.05, 0.3), 1: (0.95, 0.3)})
    assert list(G.edges) == [(0, 1)]
    assert locate(G).distances(0, 1) == pytest.approx(0.1)
    assert not nx.periodic_geometric_graph(2, 0.2, pos=positions_of(G), periodic=False).edges


@pytest.mark.parametrize(("beta", "shared"), [(50, 0.98), (3, 0.77), (1, 0.52)])
def test_fitness_graph_tends_to_the_geometric_graph(beta, shared):
    shares = []
    for seed in range(4):
        G = nx.geographical_fitness_graph(500, beta, mean_degree=20, seed=seed)
        geometric = nx.periodic_geometric_graph(500, 0.11295, seed=seed)
        shares.append(len(G.edges & geometric.edges) / geometric.number_of_edges())
    assert np.mean(shares) == pytest.approx(shared, abs=0.02)


@pytest.mark.parametrize("n", [0, 1, 2, 9])
def test_empty_and_complete(n):
    for degree in {0, max(n - 1, 0)}:
        G = nx.geographical_fitness_graph(n, 2, mean_degree=degree, seed=1)
        assert [k for _, k in G.degree] == [degree] * n
    assert nx.geographical_fitness_graph(n, 2, theta=0, fitness=[1] * n).size() == math.comb(n, 2)


@pytest.mark.parametrize(("scale", "theta"), [(1e-9, math.inf), (1e9, 0)])
def test_threshold_beyond_the_range_of_floats(scale, theta):
    points = np.random.default_rng(0).random((100, 2))
    unit, scaled = (
        nx.geographical_fitness_graph(100, 50, mean_degree=6, pos=pos, periodic=False, seed=1)
        for pos in (points, points * scale)
    )
    assert scaled.edges == unit.edges
    assert scaled.graph["theta"] == theta
    expected = math.log(unit.graph["theta"]) - 50 * math.log(scale)
    assert scaled.graph["log_theta"] == pytest.approx(expected)


def test_pairs_that_tie_with_the_weakest_are_linked():
    ring = np.arange(64)[:, None] / 64
    G = nx.geographical_fitness_graph(
        64, 2, mean_degree=3, rule="sum", fitness=[1] * 64, pos=ring, periodic=True
    )
    assert list(G.edges) == pairs_where(distances(ring, "periodic") <= 2 / 64)


def test_unreachable_mean_degree():
    with pytest.raises(nx.NetworkXError, match="positive score"):
        nx.geographical_fitness_graph(50_000, 1, mean_degree=4, fitness=np.ones(50_000))
    with pytest.raises(nx.NetworkXError, match="share a position"):
        nx.geographical_fitness_graph(
            50_000, 1, mean_degree=4, pos=np.zeros((50_000, 2)), periodic=True
        )


def test_ties_without_deterrence_are_not_quadratic():
    n = 100_000
    G = nx.geographical_fitness_graph(n, 0, theta=20, pos=np.zeros((n, 2)), periodic=True, seed=1)
    assert G.number_of_edges() == 0
    with pytest.raises(MemoryError):
        nx.geographical_fitness_graph(3 * n, 0, mean_degree=1, rule="sum", fitness=np.ones(3 * n))
