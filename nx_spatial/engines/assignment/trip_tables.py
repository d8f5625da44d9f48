"""Trip tables, in the forms that users have them in."""

from collections.abc import Iterable, Mapping
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.assignment.links import Links
from nx_spatial.engines.spatial_edges import amounts_in

_FORMS = (
    "trips must be {(origin, destination): amount}, rows of (origin, destination, amount), or a "
    "DataFrame with those three columns or with a row and a column for each zone"
)
_DESTINATION_NAMES = ("destination", "dest", "target", "to")


def read_trips(G: nx.Graph, links: Links, trips: Any) -> tuple[Indices, Indices, Floats]:
    """The origin, the destination and the amount of each entry."""
    if hasattr(trips, "columns") and _is_matrix(G, trips):
        rows, columns = (links.indices("trips", axis.tolist()) for axis in trips.axes)
        origins, destinations = rows.repeat(len(columns)), np.tile(columns, len(rows))
        values = trips.to_numpy().ravel().tolist()
    else:
        *ends, values = _columns(trips)
        origins, destinations = (links.indices("trips", end) for end in ends)
    amounts, bad = amounts_in(values)
    if bad >= 0:
        pair = links.nodes[origins[bad]], links.nodes[destinations[bad]]
        raise ValueError(
            f"the trips {pair!r} have the amount {values[bad]!r}; it must be a finite number, not "
            "negative, and 0 where there are none"
        )
    return origins, destinations, amounts


def _is_matrix(G: nx.Graph, table: Any) -> bool:
    """Whether a DataFrame has a row and a column for each zone, and not a row for each trip."""
    known = [label in G for label in table.columns]
    if len(known) != 3:
        if known and not any(known):
            raise ValueError(f"{_FORMS}, but its columns are like {table.columns.tolist()[:6]}")
        return True
    if not (all(known) and all(label in G for label in table.index)):
        # A CSV file's header is text, so a matrix from one names its columns unlike its rows.
        return len(table) == 3 and set(table.columns) == set(map(str, table.index))
    if all(value in G for value in table.iloc[:, :2].to_numpy().flat):
        raise ValueError(
            "the three columns of trips may be zones, or origin, destination and amount; pass "
            "trips.stack() for the first, or trips.itertuples(index=False) for the second"
        )
    return True


def _columns(trips: Any) -> list[list[Any]]:
    if hasattr(trips, "columns"):
        if any(str(name).lower() in _DESTINATION_NAMES for name in trips.columns[::2]):
            raise ValueError(
                f"the columns of trips must be origin, destination and amount, in that order, not "
                f"{trips.columns.tolist()}"
            )
        return [trips.iloc[:, i].tolist() for i in range(3)]
    if isinstance(trips, Mapping) or hasattr(trips, "iloc"):
        values = list(trips.values()) if isinstance(trips, Mapping) else trips.tolist()
        return [*_unzipped(list(trips.keys()), 2), values]
    # An array does not say whether it is a matrix, nor which nodes its rows are.
    if hasattr(trips, "shape") or isinstance(trips, str) or not isinstance(trips, Iterable):
        raise TypeError(f"{_FORMS}, not {type(trips).__name__}")
    return _unzipped(list(trips), 3)


def _unzipped(rows: list[Any], width: int) -> list[list[Any]]:
    kinds = set(map(type, rows))
    if not all(issubclass(kind, tuple | list) for kind in kinds) or set(map(len, rows)) - {width}:
        bad = next(row for row in rows if not isinstance(row, tuple | list) or len(row) != width)
        raise ValueError(f"{_FORMS}, but it has the entry {bad!r}")
    return [[row[i] for row in rows] for i in range(width)]
