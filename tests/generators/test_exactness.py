"""Replays each draw of a sampler against probabilities computed by brute force.

Order the candidates of a draw in any way, and pick a uniform point within the chosen one's share of
[0, 1]. If the sampler is exact these points are independent and uniform, however the probabilities
change from draw to draw. Ordering by distance shows errors in deterrence; by weight, in attraction.
"""

import networkx as nx
import numpy as np
import pytest
from scipy import stats

from _nx_spatial import VARIANTS
from _nx_spatial.generators.spatial_models import match_stubs
from nx_spatial.engines.random_graphs.sampling import sampler_for
from nx_spatial.generators.configuration import shuffled_stubs
from nx_spatial.geometry import locate_points
from tests.generators.spaces import SPACES, space
from tests.processes import printed_by

SIGNIFICANT = 1e-4
N = 700  # Four levels of cells.


class Replay:
    def __init__(self):
        self.rng, self.points = np.random.default_rng(0), []

    def see(self, chosen, weights, r, beta):
        nearest = r[weights > 0].min()
        mass = weights * np.divide(nearest, r, out=np.ones(len(r)), where=r > nearest) ** beta
        assert mass[chosen] > 1e-12 * mass.sum()
        share = self.rng.random()
        self.points.append(
            [
                (mass @ (key < key[chosen]) + share * (mass @ (key == key[chosen]))) / mass.sum()
                for key in (r, weights)
            ]
        )

    def p_value(self):
        """Of the worst among tests of the whole distribution and of its far tail."""
        points = np.array(self.points)
        tail = stats.binomtest(int((points[:, 0] > 0.98).sum()), len(points), 0.02).pvalue
        return min(tail, *(stats.kstest(column, "uniform").pvalue for column in points.T))


def attachment(name, beta, alpha=1, *, n=N, beta_bias=0, alpha_bias=0):
    arguments, r = space(name, n)
    G = nx.spatial_preferential_attachment_graph(
        n, 4, beta + beta_bias, alpha=alpha + alpha_bias, seed=1, **arguments
    )
    replay, degree = Replay(), np.full(n, 7.0)
    for v in range(8, n):
        weights = degree[:v] ** alpha
        for u in list(G[v])[:4]:
            replay.see(u, weights, r[v, :v], beta)
            weights[u] = 0
            degree[u] += 1
        degree[v] = 4
    return replay.p_value()


def configuration(name, beta, *, n=N, beta_bias=0):
    arguments, r = space(name, n)
    rng = np.random.default_rng(2)
    counts = rng.choice([0, 1, 2, 5, 10, 24], n).astype(np.int32)
    counts[0] += counts.sum() % 2
    sampler = sampler_for(locate_points(*arguments.values()), beta + beta_bias, rng)
    edges = match_stubs(sampler, counts.copy(), shuffled_stubs(counts, rng))
    first, second, free = Replay(), Replay(), counts.astype(float)
    for u, v in edges.tolist():
        first.see(u, free, counts - free, 0)
        weights = free.copy()
        weights[u] = 0
        second.see(v, weights, r[u], beta)
        free[[u, v]] -= 1
    assert np.count_nonzero(free) <= 1
    return min(first.p_value(), second.p_value())


CASES = [
    *((name, 2.5) for name in SPACES),
    *(("torus", beta) for beta in (0, 0.3, 50)),
    ("ring", 50),
    ("sphere", 1),
    ("sphere", 50),
    ("clusters", 0.7),
    ("clusters", 50),
    ("repeats", 0),
    ("repeats", 0.01),
    ("cube", 1e7),
]


@pytest.mark.parametrize("model", [attachment, configuration])
@pytest.mark.parametrize(("name", "beta"), CASES)
def test_draws_are_exact(model, name, beta):
    assert model(name, beta, n=200 if name == "callable" else N) > SIGNIFICANT


def test_a_seed_gives_one_graph_on_every_cpu():
    script = (
        "import networkx as nx\n"
        "for space in {'dim': 1}, {'periodic': False}, {'metric': 'great_circle'}:\n"
        "    G = nx.spatial_preferential_attachment_graph(2000, 3, 2.5, seed=1, **space)\n"
        "    print(hash(tuple(nx.spatial_configuration_model(G, 50, seed=1).edges)))"
    )
    assert len({printed_by(script, NX_SPATIAL_CPU=variant) for variant in VARIANTS}) == 1


@pytest.mark.parametrize("alpha", [0, 0.5, 1.5, 30])
def test_attraction_is_exact(alpha):
    assert attachment("torus", 2, alpha) > SIGNIFICANT


@pytest.mark.parametrize(
    ("model", "bias"),
    [(attachment, "beta_bias"), (attachment, "alpha_bias"), (configuration, "beta_bias")],
)
def test_a_biased_sampler_is_caught(model, bias):
    assert model("torus", 2, **{bias: 0.2}) < SIGNIFICANT


@pytest.mark.per_cpu
@pytest.mark.parametrize(("name", "beta"), [("torus", 2), ("sphere", 1), ("cube", 6)])
def test_many_draws_from_one_state(name, beta):
    """Finer than the replays: it sees an error of a few percent, as from trusting the bounds."""
    n, draws = 80, 30_000
    arguments, r = space(name, n)
    rng = np.random.default_rng(3)
    weights = rng.integers(1, 9, n).astype(np.int32)
    sampler = sampler_for(locate_points(*arguments.values()), beta, rng)
    # A list of two stubs gives one edge. It starts at node 0.
    weights[0], stubs = 1, np.zeros(2, np.int32)
    partners = [match_stubs(sampler, weights.copy(), stubs)[0, 1] for _ in range(draws)]
    mass = weights[1:] * r[0, 1:] ** -beta
    expected, observed = draws * mass / mass.sum(), np.bincount(partners, minlength=n)[1:]
    rare = expected < np.sort(expected)[expected.size // 2]
    pooled = [np.append(values[~rare], values[rare].sum()) for values in (observed, expected)]
    assert stats.chisquare(*pooled).pvalue > SIGNIFICANT
