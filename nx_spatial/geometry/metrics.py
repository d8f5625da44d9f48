"""The kinds of space.

Each but `Custom` embeds its points so that straight lines between them (chords) order pairs as
distance does, which is what a k-d tree or a grid of cells needs.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Any, TypeAlias

import numpy as np

from _nx_spatial.geometry.space import RADIUS
from nx_spatial.core.types import Floats

Point: TypeAlias = tuple[float, ...]
MetricArgument: TypeAlias = str | Callable[[Point, Point], float] | None


class Metric:
    """What the kinds share."""

    #: The side of the torus along each axis, which `scipy.spatial.cKDTree` calls ``boxsize``.
    period: Floats | None = None

    def embed(self, coordinates: Floats) -> Floats:
        """The points in the space where chords are measured."""
        return coordinates

    def steps(self, starts: Floats, ends: Floats) -> Floats:
        """The vectors from some points to others; on a torus, the shorter way round."""
        steps = ends - starts
        if self.period is not None:
            steps -= self.period * np.round(steps / self.period)
        return steps

    def chord(self, distance: Any) -> Any:
        """The chord between embedded points that lie `distance` apart (a number or an array)."""
        return distance

    def graph_attributes(self) -> dict[str, Any]:
        """What a new graph records in ``G.graph``, so that this metric is its default."""
        return {}


class Plane(Metric):
    """Euclidean space of any dimension."""


class Torus(Metric):
    """A box whose opposite faces are joined."""

    period: Floats

    def __init__(self, period: Floats) -> None:
        self.period = period

    def embed(self, coordinates: Floats) -> Floats:
        wrapped = coordinates % self.period
        wrapped[wrapped == self.period] = 0  # A tiny negative number rounds up to the period.
        return wrapped

    def graph_attributes(self) -> dict[str, Any]:
        sides = tuple(self.period.tolist())
        return {"period": sides[0] if len(set(sides)) == 1 else sides}


class Sphere(Metric):
    """The Earth as a sphere: longitude and latitude in degrees, distance in metres."""

    radius = RADIUS

    def embed(self, coordinates: Floats) -> Floats:
        # One place gets one vector, whether its longitude is -180 or 180, or it is a pole.
        longitude, latitude = coordinates.T
        east = np.radians(longitude - 360 * np.floor((longitude + 180) / 360))
        ring = RADIUS * np.sin(np.radians(90 - np.abs(latitude)))
        vectors = np.empty((len(coordinates), 3))
        vectors[:, 0] = ring * np.cos(east)
        vectors[:, 1] = ring * np.sin(east)
        vectors[:, 2] = RADIUS * np.sin(np.radians(latitude))
        return vectors

    def chord(self, distance: Any) -> Any:
        return 2 * RADIUS * np.sin(np.minimum(distance / (2 * RADIUS), np.pi / 2))

    def graph_attributes(self) -> dict[str, Any]:
        return {"crs": "epsg:4326"}


@dataclass(frozen=True)
class Custom(Metric):
    """The user's function of two tuples of coordinates. Trees and kernels cannot use it."""

    function: Callable[[Point, Point], float]

    def measure(self, a: Point, b: Point) -> float:
        """The function's value, checked."""
        distance = float(self.function(a, b))
        if not 0 <= distance < inf:
            raise ValueError(
                f"the metric gave {distance} for {a} and {b}; "
                "a distance must be finite and not negative"
            )
        return distance
