"""Graphs with colored nodes and labeled arcs, as the search for an isomorphism takes them."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from _nx_spatial.base.types import Counts
from _nx_spatial.graph.csr import Csr

Match = Callable[[Any, Any], Any]


class Labeled(NamedTuple):
    """An isomorphism keeps the `colors`, and the weights of `csr`, which are positive and whole.

    `nodes` and `arcs` hold what the callbacks are given, and are empty where there is no callback.
    """

    csr: Csr
    colors: Counts | None
    nodes: list[Any]
    arcs: list[Any]


class Rules(NamedTuple):
    """What two graphs have in common. A callback takes the first graph's item first."""

    directed: bool
    node_match: Match | None = None
    edge_match: Match | None = None

    @property
    def has_callbacks(self) -> bool:
        return self.node_match is not None or self.edge_match is not None


def numbered(columns: Sequence[Iterable[Hashable]]) -> list[Counts]:
    """Positive numbers for the values of some columns, equal where a dict finds them equal."""
    numbers: dict[Hashable, int] = {}
    fresh = count(1)
    return [np.fromiter(map(numbers.setdefault, values, fresh), np.int64) for values in columns]


def _row_ranks(*columns: NDArray[Any]) -> Counts:
    """The rank of each row among the distinct ones, in a table of whole numbers below 2 ** 31."""
    ranks = columns[0].astype(np.int64)
    for column in columns[1:]:
        ranks = np.unique(ranks << 32 | column.astype(np.int64), return_inverse=True)[1]
    return ranks


def arc_kinds(graphs: Sequence[Labeled], cells: Sequence[Counts]) -> list[Counts]:
    """For the arcs of two graphs, numbers that are equal where label and cells of the ends are."""
    tables = [
        (cell[csr.sources()], cell[csr.target], *([] if csr.weight is None else [csr.weight]))
        for (csr, *_), cell in zip(graphs, cells, strict=True)
    ]
    ranks = _row_ranks(*map(np.concatenate, zip(*tables, strict=True)))
    return [ranks[: graphs[0].csr.arcs], ranks[graphs[0].csr.arcs :]]
