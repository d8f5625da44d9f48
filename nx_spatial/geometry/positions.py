"""Nodes with their coordinates and metric."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from _nx_spatial.geometry.kd_tree import KdTree
from _nx_spatial.geometry.space import Space
from _nx_spatial.graph.csr import Csr
from nx_spatial.core.types import Floats, Node
from nx_spatial.geometry.metrics import Custom, Metric, Point, Sphere


class Positions:
    """Node ``nodes[i]`` is at ``coordinates[i]``. Methods take and give these numbers i.

    Attributes
    ----------
    coordinates
        A contiguous float64 array of shape (n, dimension), as the user gave them.
    crs
        The reference system of the graph or table, as given, or None. Coordinates that are named
        as longitude and latitude have ``"epsg:4326"``.
    embedded
        The same points as ``metric.embed`` gives them.
    space
        The points for kernels, or None under a `Custom` metric.
    """

    def __init__(
        self, nodes: list[Node], coordinates: Floats, metric: Metric, crs: Any = None
    ) -> None:
        self.nodes, self.metric, self.crs = nodes, metric, crs
        self.coordinates = np.ascontiguousarray(coordinates, np.float64)
        self.embedded = metric.embed(self.coordinates)
        degrees = self.coordinates if isinstance(metric, Sphere) else None
        self.space = (
            None if isinstance(metric, Custom) else Space(self.embedded, metric.period, degrees)
        )

    @cached_property
    def tuples(self) -> list[Point]:
        """Each position as a tuple of floats, the form of the node attribute ``pos``."""
        return list(zip(*self.coordinates.T.tolist(), strict=True))

    def distances(self, first: ArrayLike, second: ArrayLike) -> Floats:
        """The distances between the nodes of these numbers, broadcast against each other."""
        ends = np.broadcast_arrays(first, second)
        u, v = (np.ascontiguousarray(end, np.int32).ravel() for end in ends)
        if self.space is not None:
            return self.space.distances(u, v).reshape(ends[0].shape)
        assert isinstance(self.metric, Custom)
        at = self.tuples.__getitem__
        found = map(self.metric.measure, map(at, u.tolist()), map(at, v.tolist()))
        return np.fromiter(found, np.float64, len(u)).reshape(ends[0].shape)

    def distances_from(self, source: int) -> Floats:
        """The distance from one node to every node."""
        return self.distances(source, np.arange(len(self.nodes), dtype=np.int32))

    def arc_lengths(self, csr: Csr) -> Floats:
        """The distance between the ends of each arc of a graph on these nodes."""
        if self.space is not None:
            return self.space.arc_lengths(csr)
        return self.distances(csr.sources(), csr.target)

    def diameter(self) -> float:
        """The greatest distance between two nodes; 0 if there are not two."""
        n = len(self.nodes)
        if self.space is not None and n:
            return KdTree(self.space).diameter()
        return max((float(self.distances(v, range(v)).max()) for v in range(1, n)), default=0.0)

    def tree(self) -> Any:
        """A `scipy.spatial.cKDTree` of `embedded`. Convert a radius with ``metric.chord``."""
        from scipy.spatial import cKDTree

        assert self.space is not None
        return cKDTree(self.embedded, boxsize=self.metric.period, balanced_tree=False)
