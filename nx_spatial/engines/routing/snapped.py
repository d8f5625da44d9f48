"""Points that have been snapped to a graph's edges or nodes."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, NamedTuple, TypeAlias

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from nx_spatial.core.types import Floats, Node

Edge: TypeAlias = tuple[Any, ...]


class Street(NamedTuple):
    """The edges that follow one line, as the two directions of a two-way street do.

    Fractions run from u to v of the first edge `along`. Those `against` it run the other way.
    """

    along: tuple[Edge, ...]
    against: tuple[Edge, ...]
    directed: bool

    def turned(self) -> "Street":
        """The same street from its other end. A directed one must be two-way."""
        if self.directed:
            return Street(self.against, self.along, True)
        return Street(tuple((v, u, *key) for u, v, *key in self.along), (), False)


@dataclass(frozen=True, slots=True)
class SnappedPoint:
    """One of some `SnappedPoints`. Its `row` keeps two points at one place apart, as keys."""

    label: Hashable
    edge: Edge | None
    node: Node | None
    fraction: float
    offset: float
    row: int = field(repr=False)
    street: Street | None = field(repr=False)


@dataclass(frozen=True, eq=False, repr=False)
class SnappedPoints:
    """The result of `snap_points`, whose docstring lists the attributes."""

    index: Any
    streets: list[Street | None]
    nodes: list[Node | None]
    fraction: Floats
    offset: Floats
    coordinates: Floats
    original: Floats
    crs: Any

    @property
    def edges(self) -> list[Edge | None]:
        """Each point's edge, as ``G.edges`` names it."""
        return [street and street.along[0] for street in self.streets]

    @property
    def found(self) -> NDArray[np.bool_]:
        """Whether each point has a place on the graph."""
        return np.isfinite(self.offset)

    def to_frame(self) -> Any:
        """A pandas DataFrame with the points' index, which joins to their table."""
        import pandas as pd

        places = {"edge": self.edges, "node": self.nodes}
        table = pd.DataFrame(places, index=self.index, dtype=object)
        return table.assign(fraction=self.fraction, offset=self.offset)

    def __len__(self) -> int:
        return len(self.offset)

    def __iter__(self) -> Iterator[SnappedPoint]:
        return map(self._point, range(len(self)))

    def __getitem__(self, which: Any) -> Any:
        if isinstance(which, Integral):
            return self._point(range(len(self))[int(which)])
        is_mask_by_label = hasattr(which, "iloc") and which.dtype.kind == "b"
        if is_mask_by_label and list(which.index) != list(self.index):
            raise ValueError(
                "the mask's index differs from the points'; pass mask.loc[snapped.index] to select "
                "by label, or mask.to_numpy() to select by position"
            )
        rows = np.arange(len(self))[which]
        listed = rows.tolist()
        return SnappedPoints(
            self.index.take(rows) if hasattr(self.index, "take") else _at(self.index, listed),
            _at(self.streets, listed),
            _at(self.nodes, listed),
            self.fraction[rows],
            self.offset[rows],
            self.coordinates[rows],
            self.original[rows],
            self.crs,
        )

    def __repr__(self) -> str:
        return f"<SnappedPoints: {self.found.sum():,} of {len(self):,} on the graph>"

    def _point(self, row: int) -> SnappedPoint:
        street = self.streets[row]
        numbers = float(self.fraction[row]), float(self.offset[row])
        edge = street and street.along[0]
        return SnappedPoint(self.index[row], edge, self.nodes[row], *numbers, row, street)


def listed_places(name: str, given: Any) -> list[Any]:
    """The nodes or snapped points in the argument `name`."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise TypeError(f"{name} must be a list of nodes or of snapped points, not {given!r}")
    if hasattr(type(given), "columns") or hasattr(type(given), "crs"):
        raise TypeError(f"{name} is a table; pass a column of nodes, or the result of snap_points")
    return given.tolist() if isinstance(given, np.ndarray) else list(given)


def require_kind(street: Street, directed: bool, multigraph: bool) -> None:
    """Raise an error unless the street is one of such a graph."""
    if (street.directed, len(street.along[0]) == 3) != (directed, multigraph):
        raise nx.NetworkXError(
            "the points were snapped to a graph of another class; snap them to this one"
        )


def missing_street(street: Street) -> nx.NetworkXError:
    """The error for a point whose edges are all gone."""
    return nx.NetworkXError(
        f"a point lies on the edge {street.along[0]!r}, which is not in the graph; snap the points "
        "again, or close an edge by an infinite length instead of removing it"
    )


def _at(items: Any, rows: list[int]) -> list[Any]:
    return [items[row] for row in rows]
