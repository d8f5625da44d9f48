"""The direction from one node to another."""

import numpy as np

from nx_spatial.core.types import Floats, Indices
from nx_spatial.geometry.metrics import Custom, Sphere
from nx_spatial.geometry.positions import Positions


def bearings(positions: Positions, origins: Indices, destinations: Indices) -> Floats:
    """In degrees clockwise from north, or the y axis, how the shortest way between nodes starts.

    A third axis is height, which does not change a direction on the map.
    """
    if isinstance(positions.metric, Custom):
        raise ValueError("a metric that is a function gives no directions; name a metric")
    if (dimension := positions.coordinates.shape[1]) not in (2, 3):
        raise ValueError(
            f"bearings need positions in 2 dimensions, or those and a height, not {dimension}"
        )
    start, end = (positions.coordinates.take(ends, axis=0) for ends in (origins, destinations))
    east, north = positions.metric.steps(start, end).T[:2]
    if isinstance(positions.metric, Sphere):
        turn, ring = np.radians(east), np.cos(np.radians(end[:, 1]))
        curving = 2 * np.sin(np.radians(start[:, 1])) * ring * np.sin(turn / 2) ** 2
        east, north = ring * np.sin(turn), np.sin(np.radians(north)) + curving
    return np.degrees(np.arctan2(east, north)) % 360
