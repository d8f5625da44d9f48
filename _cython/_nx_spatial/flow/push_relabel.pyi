from typing import final

from _nx_spatial.base.types import Floats, Indices

@final
class ResidualNetwork:
    def __init__(
        self, n: int, tails: Indices, heads: Indices, capacities: Floats, directed: bool
    ) -> None: ...
    def is_unbounded(self, source: int, sink: int) -> bool: ...
    def send(self, source: int, sink: int, supply: float) -> float: ...
