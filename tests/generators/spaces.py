"""Point sets for the generators' tests, with distances computed independently of the package."""

import numpy as np


def distances(points, metric):
    """The matrix of all distances."""
    if callable(metric):
        return np.array([[metric(a, b) for b in points.tolist()] for a in points.tolist()])
    if metric == "great_circle":
        lon, lat = np.radians(points).T
        half = np.sin((lat[:, None] - lat) / 2) ** 2
        half += np.outer(np.cos(lat), np.cos(lat)) * np.sin((lon[:, None] - lon) / 2) ** 2
        return 2 * 6_371_009 * np.arcsin(np.sqrt(half))
    gaps = np.abs(points[:, None] - points)
    if metric == "periodic":
        gaps = np.minimum(gaps, 1 - gaps)
    return np.sqrt((gaps**2).sum(axis=2))


def taxicab(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def _clustered(rng, n):
    scales = 10.0 ** rng.uniform(-6, 1, 12)
    cluster = rng.integers(12, size=n)
    return rng.uniform(-50, 50, (12, 2))[cluster] + scales[cluster, None] * rng.normal(size=(n, 2))


SPACES = {
    "ring": (lambda rng, n: rng.random((n, 1)), "periodic"),
    "torus": (lambda rng, n: rng.random((n, 2)), "periodic"),
    "cube": (lambda rng, n: rng.random((n, 3)), "euclidean"),
    "sphere": (lambda rng, n: rng.uniform((-180, -90), (180, 90), (n, 2)), "great_circle"),
    "clusters": (_clustered, "euclidean"),
    "repeats": (lambda rng, n: rng.integers(12, size=(n, 2)) / 16, "euclidean"),
    "callable": (lambda rng, n: rng.random((n, 2)), taxicab),
}


def space(name, n):
    """The generator's arguments for n points of a space, and their distances."""
    make, metric = SPACES[name]
    points = make(np.random.default_rng(n), n)
    return {"pos": points, "metric": metric}, distances(points, metric)


def positions_of(G):
    return np.array([position for _, position in G.nodes(data="pos")])
