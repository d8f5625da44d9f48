"""The edges of Delaunay triangulations, from Qhull.

Points are distinct. Where they lie along one line or great circle there is no triangle, and no
edge is returned. Qhull also leaves out a point that it cannot tell from another.
"""

from math import comb
from typing import Any

import numpy as np

from nx_spatial.core.memory import require_memory
from nx_spatial.core.types import Floats, Indices
from nx_spatial.core.unstoppable import wait_for
from nx_spatial.geometry.metrics import Sphere
from nx_spatial.geometry.positions import Positions

_NO_SIMPLICES = np.empty((0, 2), np.int32)
#: Fewer points than this, in two dimensions, are done before anyone could press Ctrl-C.
_AT_ONCE = 1000
_ROUNDING = 8 * np.finfo(float).eps


def triangulation_edges(positions: Positions) -> Indices:
    """Pairs of points that share a simplex, in either order, with repeats."""
    n, dimension = positions.coordinates.shape
    if n < _AT_ONCE and dimension <= 2:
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


def _qhull(name: str, points: Floats) -> Any:
    """SciPy's `Delaunay` or `ConvexHull`; of slightly shaken points, if Qhull fails on these."""
    import scipy.spatial

    n, dimension = points.shape
    surface = dimension - (name == "ConvexHull")
    simplices = min(comb(n, surface + 1), 2 * n * 6 ** min(surface - 2, 20))
    require_memory(simplices * 120 * surface, f"triangulating {n:,} points in {surface} dimensions")
    try:
        return getattr(scipy.spatial, name)(points)
    except scipy.spatial.QhullError:
        return getattr(scipy.spatial, name)(points, qhull_options="QJ")


def _principal(points: Floats, noise: float) -> Floats:
    """The centred points, in as few dimensions as they need."""
    centred = points - points.mean(axis=0)
    turned = centred @ np.linalg.svd(centred, full_matrices=False).Vh.T
    extents = np.ptp(turned, axis=0)
    needed = extents > max(4 * noise, 1e-11 * extents.max())
    return centred if needed.sum() == points.shape[1] else turned[:, needed]


def _on_plane(points: Floats) -> Indices:
    noise = _ROUNDING * np.abs(points).max()
    points = _principal(points, noise)
    n, dimension = points.shape
    if dimension < 2:
        return _NO_SIMPLICES
    if n == dimension + 1:
        return np.arange(n, dtype=np.int32)[None]
    scale = np.abs(points).max()
    points = points / scale
    simplices = _qhull("Delaunay", points).simplices
    # Rounding bends a straight stretch of the boundary, and makes simplices with no volume there.
    sides = points[simplices[:, 1:]] - points[simplices[:, :1]]
    longest = np.abs(sides).max(axis=(1, 2), keepdims=True)
    return simplices[np.abs(np.linalg.det(sides / longest)) * longest.ravel() > noise / scale]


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

    # The shift keeps the centres of a lattice's cells off the faces of the box.
    points, owners = (positions.embedded + period / np.e) % period - period / 2, np.arange(n)
    for axis, step in enumerate(np.diag(period)):
        low = points[:, axis] < margins[axis] - period[axis] / 2
        high = points[:, axis] > period[axis] / 2 - margins[axis]
        points = np.concatenate([points, points[low] + step, points[high] - step])
        owners = np.concatenate([owners, owners[low], owners[high]])
    scale = period.max()
    tiling = _qhull("Delaunay", points / scale)

    # The simplices of cocircular points share a centre, so they come from one and the same copy.
    slopes = tiling.equations[:, dimension : dimension + 1] * (-2 * tiling.paraboloid_scale)
    inside = (np.abs(tiling.equations[:, :dimension]) < slopes * period / (2 * scale)).all(axis=1)
    return owners[tiling.simplices[inside]]


def _on_sphere(vectors: Floats) -> Indices:
    """The triangles whose empty cap is less than a hemisphere: the outer faces of the hull."""
    n = len(vectors)
    frame = np.linalg.svd(vectors, full_matrices=False).Vh
    turned = vectors @ frame.T
    if np.abs(turned[:, 2]).max() < 4 * _ROUNDING:
        return _NO_SIMPLICES
    heights = np.abs(turned[:, :1])
    if np.ptp(np.sign(turned[:, 0])) or heights.min() < 0.5:
        hull = _qhull("ConvexHull", np.vstack([vectors, [0, 0, 0]]))
        outer = hull.equations[:, 3] < -1e-12
    else:
        # A town is too flat for its hull to be told from a plane. This projective map keeps the
        # faces, sends the Earth's centre far above them, and lets each axis have its own scale.
        flat = turned[:, 1:] / heights
        squared = (flat * flat).sum(axis=1, keepdims=True)
        lifted = np.hstack([flat, squared / (1 + np.sqrt(1 + squared))])
        lifted = (lifted - lifted.mean(axis=0)) / np.abs(lifted).max(axis=0)
        hull = _qhull("ConvexHull", np.vstack([lifted, [0, 0, 4]]))
        outer = hull.equations[:, 2] < 0
    triangles = hull.simplices[outer & (hull.simplices < n).all(axis=1)]
    # As on the plane, three points of one great circle can make a triangle with no area.
    corner = vectors[triangles[:, 0]]
    sides = vectors[triangles[:, 1:]] - corner[:, None]
    areas = np.abs((np.cross(sides[:, 0], sides[:, 1]) * corner).sum(axis=1))
    return triangles[areas > _ROUNDING * np.abs(sides).max(axis=(1, 2))]
