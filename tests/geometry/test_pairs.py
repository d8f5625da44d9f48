from itertools import combinations

import numpy as np
import pytest

from nx_spatial.geometry import locate_points
from nx_spatial.geometry.pairs import pair_sums
from tests.geometry.oracles import DISTANCES, manhattan


@pytest.mark.parametrize("n", [0, 1, 2, 9, 70])
@pytest.mark.parametrize("metric", [*DISTANCES, manhattan])
def test_sums_and_the_diameter_over_all_pairs(metric, n):
    rng = np.random.default_rng(n)
    points, weights = rng.uniform(-1, 1, (n, 2)) * (170, 80), rng.random(n)
    points[n // 2 : n // 2 + 1] = points[:1]
    positions = locate_points(points, metric, period=1)
    pairs = list(combinations(range(n), 2))
    distances = [DISTANCES.get(metric, metric)(points[u], points[v]) for u, v in pairs]
    assert positions.diameter() == pytest.approx(max(distances, default=0))

    limits = np.array([0, 0.1, 0.5, 0.9]) * (positions.diameter() or 1)
    for chosen in (None, weights):
        products = None if chosen is None else [chosen[u] * chosen[v] for u, v in pairs]
        expected = np.bincount(limits.searchsorted(distances), products, 5)[:4]
        np.testing.assert_allclose(pair_sums(positions, limits, chosen), expected, atol=1e-9)


def test_sums_do_not_depend_on_the_threads(config):
    rng = np.random.default_rng(0)
    positions, weights = locate_points(rng.random((7000, 2))), rng.random(7000)
    limits = np.array([0.01, 0.02, np.inf])
    config.threads = 3
    threaded = pair_sums(positions, limits, weights)
    config.threads = 1
    assert pair_sums(positions, limits, weights).tolist() == threaded.tolist()
    assert threaded.sum() == pytest.approx((weights.sum() ** 2 - weights @ weights) / 2)
