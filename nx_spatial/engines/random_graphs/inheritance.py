"""The attributes that the edges of a null graph inherit from observed edges."""

from collections.abc import Hashable, Iterable
from typing import Any, TypeAlias

import numpy as np

from nx_spatial.core.arguments import refuse_function
from nx_spatial.core.types import Counts, Floats
from nx_spatial.geometry.reading import numbers_in

LengthArgument: TypeAlias = str | Iterable[str] | None
Record: TypeAlias = dict[Hashable, Any]


def stored_lengths(records: list[Record], length: LengthArgument) -> dict[str, Floats]:
    """Each of these attributes that some edge has as a number, with NaN for the other edges."""
    refuse_function("length", length)
    columns = {}
    for name in [length] if isinstance(length, str) else length or ():
        if any(name in record for record in records):
            found = (numbers_in(record.get(name)) for record in records)
            column = np.array([value[0] if len(value) == 1 else np.nan for value in found])
            if np.isfinite(column).any():
                columns[name] = column
    return columns


class EdgeAttributes:
    """The observed edges' attributes, with their stored `lengths` and `straight` distances."""

    def __init__(self, records: list[Record], lengths: dict[str, Floats], straight: Floats) -> None:
        # A dict that has lost no item is copied as one block.
        kept = ({name: data[name] for name in data if name != "geometry"} for data in records)
        self.records = np.fromiter(kept, object, len(records))
        self.lengths, self.straight = lengths, straight

    def inherited(self, donors: Counts, straight: Floats) -> dict[str, Any]:
        """The arguments of `build_graph` that give new edges their donors' attributes.

        Lengths are scaled to these distances. A length keeps its ratio to the straight distance,
        and so its unit. A donor whose ends coincide has no such ratio, and that of all the other
        edges together stands in.
        """
        before, lengths = self.straight[donors], {}
        for name, stored in self.lengths.items():
            usable = np.isfinite(stored) & (self.straight > 0)
            overall = stored[usable].sum() / self.straight[usable].sum() if usable.any() else 1.0
            old = stored[donors]
            with np.errstate(all="ignore"):
                new = np.where(before > 0, old * (straight / before), overall * straight)
            new = np.where(straight == before, old, new)
            lengths[name] = np.where(np.isfinite(old), new, np.array(None))
        return {"edge_data": self.records.take(donors), "updates": lengths}
