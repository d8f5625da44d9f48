from collections.abc import Callable
from typing import final

from _nx_spatial.base.types import Floats, Indices
from _nx_spatial.geometry.space import Space

@final
class Bins:
    @property
    def count(self) -> int: ...
    def __init__(
        self,
        limits: Floats,
        space: Space | None,
        measure: Callable[[int, int], float] | None = None,
    ) -> None: ...
    def of_pairs(self, first: Indices, second: Indices) -> Indices: ...

@final
class BallForest:
    def __init__(
        self, bins: Bins, out: Floats, into: Floats, labels: Indices, count: int
    ) -> None: ...
    def sums_within(self, share: int, shares: int) -> Floats: ...
    def potentials(self, rates: Floats, first: int, end: int) -> Floats: ...
