"""A flat map of the sphere, for the algorithms of the plane."""

import numpy as np

from nx_spatial.core.types import Floats


class Stereographic:
    """The stereographic projection about the middle of some longitudes and latitudes.

    It keeps angles and circles, so what is nearest on the map is nearest on the ground. It has no
    seam at the poles or the antimeridian.
    """

    def __init__(self, degrees: Floats) -> None:
        x, y, z = _unit_vectors(degrees).sum(axis=0)
        lon, lat = np.degrees([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))])
        self._axes = _unit_vectors(np.array([[lon + 90, 0], [lon, lat + 90], [lon, lat]]))

    def project(self, degrees: Floats) -> Floats:
        """The points on the map. Equal points stay equal to the bit."""
        vectors = _unit_vectors(degrees)
        east, north, up = ((vectors * axis).sum(axis=1) for axis in self._axes)
        return np.column_stack([east, north]) / np.maximum(1 + up, 1e-16)[:, None]

    def unproject(self, points: Floats) -> Floats:
        """The longitudes and latitudes of points on the map."""
        x, y, z = (np.column_stack([2 * points, 1 - (points**2).sum(axis=1)]) @ self._axes).T
        return np.degrees(np.column_stack([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))]))


def _unit_vectors(degrees: Floats) -> Floats:
    lon, lat = np.radians(degrees).T
    return np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
