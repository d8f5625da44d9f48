"""Where nodes are and how far apart: on the plane, the torus or the sphere.

`locate` resolves the ``pos`` and ``metric`` arguments for a graph, and `locate_points` for bare
points. Both give `Positions`, whose ``space`` kernels take (see ``geometry/space.pxd``).
"""

from nx_spatial.geometry.metrics import Custom, Metric, MetricArgument, Plane, Sphere, Torus
from nx_spatial.geometry.positions import Positions
from nx_spatial.geometry.resolve import (
    PosArgument,
    attribute_names,
    locate,
    locate_points,
    place_attributes,
)

__all__ = [
    "Custom",
    "Metric",
    "MetricArgument",
    "Plane",
    "PosArgument",
    "Positions",
    "Sphere",
    "Torus",
    "attribute_names",
    "locate",
    "locate_points",
    "place_attributes",
]
