from typing import final

from _nx_spatial.base.types import Floats, Indices
from _nx_spatial.graph.csr import Csr

@final
class DijkstraRows:
    @property
    def scanned(self) -> int: ...
    def __init__(
        self, graph: Csr, sources: Csr, arrivals: Csr, targets: int, cutoff: float, any_order: bool
    ) -> None: ...
    def fill(self, matrix: Floats, rows: range) -> None: ...
    def within(self, rows: Indices) -> tuple[Indices, Indices, Floats]: ...
