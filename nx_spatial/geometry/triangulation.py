"""The edges of Delaunay triangulations: exact on surfaces, and from Qhull in more dimensions.

Points are distinct. Where they lie along one line or great circle there is no triangle, and no
edge is returned.
"""

from math import comb
from typing import Any

import numpy as np

from _nx_spatial.geometry.delaunay import triangulate
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.runtime.unstoppable import wait_for
from nx_spatial.core.types import Floats, Indices
from nx_spatial.geometry.metrics import Sphere
from nx_spatial.geometry.positions import Positions

_NO_SIMPLICES = np.empty((0, 2), np.int32)
_ROUNDING = 8 * np.finfo(float).eps
#: Qhull works with squares, so it confuses points that are nearer than this share of the whole.
_QHULL_RESOLUTION = 3e-7


def triangulation_edges(positions: Positions) -> Indices:
    """Pairs of points that share a simplex, in either order, with repeats."""
    if positions.coordinates.shape[1] <= 2:
        return _edges(positions)
    return wait_for(lambda: _edges(positions))


def _edges(positions: Positions) -> Indices:
    points, period = positions.embedded, positions.metric.period
    if len(points) < 3 or points.shape[1] == 1:
        return _NO_SIMPLICES
    if isinstance(positions.metric, Sphere):
        simplices = _on_sphere(points / Sphere.radius)
    elif period is not None:
        simplices = _on_torus(positions, period)
    else:
        simplices = _on_plane(points)
    corners = np.transpose(np.triu_indices(simplices.shape[1], 1))
    return simplices[:, corners].reshape(-1, 2)


def _triangles(points: Floats) -> Indices:
    """Counterclockwise Delaunay triangles in the plane, where point n stands for infinity."""
    n = len(points)
    require_memory(600 * n, f"triangulating {n:,} points")
    exponent = np.frexp(np.abs(points).max())[1]
    scaled = np.ldexp(np.rint(np.ldexp(points, 460 - exponent, order="C")), -260)
    distinct, firsts = np.unique(scaled.view(complex).ravel(), return_index=True)
    if len(firsts) < 2:
        return np.empty((0, 3), np.int32)
    return np.append(firsts, n).astype(np.int32)[triangulate(distinct.view(float).reshape(-1, 2))]


def _qhull(name: str, points: Floats) -> Any:
    """SciPy's `Delaunay` or `ConvexHull` of points within 1 of the origin."""
    import scipy.spatial

    n, dimension = points.shape
    surface = dimension - (name == "ConvexHull")
    simplices = min(comb(n, surface + 1), 2 * n * 6 ** min(surface - 2, 20))
    what = f"triangulating {n - dimension + surface:,} points in {surface} dimensions"
    require_memory(simplices * 120 * surface, what)
    nearest = scipy.spatial.cKDTree(points).query(points, [2], distance_upper_bound=1e-6)[0]
    if nearest.min() < _QHULL_RESOLUTION:
        raise ValueError(
            f"{what} needs gaps between them that differ less than a millionfold; round the "
            "coordinates so that near points coincide, or leave out stray points"
        )
    try:
        return getattr(scipy.spatial, name)(points)
    except scipy.spatial.QhullError:
        return getattr(scipy.spatial, name)(points, qhull_options="QJ")


def _simplices(points: Floats) -> Indices:
    """The Delaunay simplices of points that fill their space."""
    n, dimension = points.shape
    if dimension == 2:
        simplices = _triangles(points)
    elif n == dimension + 1:
        return np.arange(n, dtype=np.int32)[None]
    else:
        # Stereographic projection turns the simplices into the faces of a hull. It spreads the
        # bulk of the points over the sphere, however far a stray one lies. The pole is infinity.
        centered = points - np.median(points, axis=0)
        centered /= np.median(np.linalg.norm(centered, axis=1))
        squared = (centered * centered).sum(axis=1, keepdims=True)
        lifted = np.hstack([2 * centered, squared - 1]) / (squared + 1)
        simplices = _qhull("ConvexHull", np.vstack([lifted, np.eye(dimension + 1)[-1]])).simplices
    return simplices[(simplices < n).all(axis=1)]


def _principal(points: Floats, noise: float) -> Floats:
    """The centered points, in as few dimensions as they need."""
    centered = points - points.mean(axis=0)
    turned = centered @ np.linalg.svd(centered, full_matrices=False).Vh.T
    extents = np.ptp(turned, axis=0)
    needed = extents > max(4 * noise, 1e-11 * extents.max())
    return centered if needed.sum() == points.shape[1] else turned[:, needed]


def _sides(points: Floats, triangles: Indices) -> Floats:
    """The sides as vectors, of shape (3, triangles, axes). Side i is opposite corner i."""
    corners = points[triangles.T]
    return corners[[2, 0, 1]] - corners[[1, 2, 0]]


def _is_wider_than(noise: Floats, points: Floats, triangles: Indices) -> Any:
    """Whether each triangle keeps its orientation if every point moves by its `noise`."""
    sides = _sides(points, triangles)
    lengths = np.abs(sides).max(axis=2)
    # The two shorter sides give the area with the least rounding.
    longest, every = lengths.argmax(axis=0), np.arange(len(triangles))
    a, b = sides[(longest + 1) % 3, every], sides[(longest + 2) % 3, every]
    if points.shape[1] == 2:
        areas = a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]
    else:
        areas = (np.cross(a, b) * points[triangles[every, longest]]).sum(axis=1)
    return areas > (noise[triangles.T] * lengths).sum(axis=0) / 2


def _on_plane(points: Floats) -> Indices:
    sizes = np.abs(points).max(axis=1)
    noise = _ROUNDING * np.maximum(sizes, np.median(sizes))
    if points.shape[1] > 2:
        points = _principal(points, noise.max())
    if points.shape[1] < 2:
        return _NO_SIMPLICES
    simplices = _simplices(points)
    # Rounding bends a straight stretch of the boundary, and makes simplices with no volume there.
    if points.shape[1] == 2:
        exponent = -np.frexp(sizes.max())[1]
        noise, points = np.ldexp(noise, exponent), np.ldexp(points, exponent)
        return simplices[_is_wider_than(noise, points, simplices)]
    sides = points[simplices[:, 1:]] - points[simplices[:, :1]]
    stretches = np.linalg.svd(sides, compute_uv=False)
    return simplices[stretches[:, -1] > 2 * noise[simplices].max(axis=1)]


def _on_torus(positions: Positions, period: Floats) -> Indices:
    """Triangulates the box with a margin of copies, and keeps one copy of each simplex."""
    n, dimension = positions.embedded.shape
    copies = n * 2 ** min(dimension, 50)
    require_memory(copies * dimension * 8, f"tiling a torus of {dimension} dimensions")
    # No empty ball is larger than the farthest that a fine grid of probes gets from any point.
    probes = int(n ** (1 / dimension))
    grid = np.indices((probes,) * dimension).reshape(dimension, -1).T * period / probes
    radius = positions.tree().query(grid)[0].max() + np.linalg.norm(period) / (2 * probes)
    margins = 1.01 * np.minimum(radius, period / 2)

    # The shift keeps the centers of a lattice's cells off the faces of the box.
    points = (positions.embedded + period / np.e) % period - period / 2
    owners = np.arange(n, dtype=np.int32)
    for axis, step in enumerate(np.diag(period)):
        low = points[:, axis] < margins[axis] - period[axis] / 2
        high = points[:, axis] > period[axis] / 2 - margins[axis]
        points = np.concatenate([points, points[low] + step, points[high] - step])
        owners = np.concatenate([owners, owners[low], owners[high]])
    scale = period.max()

    # The simplices of cocircular points share a center, so they come from one and the same copy.
    if dimension == 2:
        triangles = _simplices(points)
        corner, u, v = (points / scale).view(complex).ravel()[triangles.T]
        u, v = u - corner, v - corner
        with np.errstate(divide="ignore", invalid="ignore"):
            centers = corner + u * v * (u - v).conj() / (2j * (u.conj() * v).imag)
        inside = period / (2 * scale) > np.abs([centers.real, centers.imag]).T
        return owners[triangles[inside.all(axis=1)]]
    tiling = _qhull("Delaunay", points / scale)
    slopes = tiling.equations[:, dimension : dimension + 1] * (-2 * tiling.paraboloid_scale)
    inside = (np.abs(tiling.equations[:, :dimension]) < slopes * period / (2 * scale)).all(axis=1)
    return owners[tiling.simplices[inside]]


def _on_sphere(vectors: Floats) -> Indices:
    """The triangles whose empty cap is less than a hemisphere."""
    # Stereographic projection from the last point keeps circles, and sends that point to infinity.
    pole = vectors[-1]
    across = np.cross(pole, np.eye(3)[np.abs(pole).argmin()])
    chords = vectors[:-1] - pole
    squared = np.maximum((chords * chords).sum(axis=1, keepdims=True), 1e-300)
    triangles = _triangles(chords @ np.column_stack([np.cross(pole, across), across]) / squared)
    # A triangle with a larger cap is clockwise from outside, and one on a great circle is flat.
    return triangles[_is_wider_than(np.full(len(vectors), _ROUNDING), vectors, triangles)]
