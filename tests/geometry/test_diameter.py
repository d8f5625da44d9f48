from itertools import combinations

import numpy as np
import pytest

from nx_spatial.geometry import locate_points
from tests.geometry.oracles import DISTANCES, manhattan


@pytest.mark.parametrize("n", [0, 1, 2, 9, 70])
@pytest.mark.parametrize("metric", [*DISTANCES, manhattan])
def test_the_diameter_is_the_greatest_distance(metric, n):
    points = np.random.default_rng(n).uniform((-170, -80), (170, 80), (n, 2))
    points[n // 2 : n // 2 + 1] = points[:1]
    distance = DISTANCES.get(metric, metric)
    expected = max((distance(*pair) for pair in combinations(points.tolist(), 2)), default=0)
    assert locate_points(points, metric, period=1).diameter() == pytest.approx(expected)
