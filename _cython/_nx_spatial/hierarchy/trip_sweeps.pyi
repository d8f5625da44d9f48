from typing import final

from _nx_spatial.base.types import Floats, Indices
from _nx_spatial.graph.csr import Csr

@final
class TripSweeper:
    def __init__(
        self,
        upward: Csr,
        lengths: list[Floats],
        paths: list[Floats],
        flows: list[Floats],
        destinations: Indices,
        tie: float,
        margin: float,
    ) -> None: ...
    def select(self, destinations: Indices) -> None: ...
    def search(self, origin: int, nodes: Indices) -> Floats: ...
    def load(self, nodes: Indices, amounts: Floats) -> bool: ...
