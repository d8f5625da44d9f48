from typing import final

from _nx_spatial.base.types import Floats, Indices
from _nx_spatial.graph.csr import Csr

BATCH: int

@final
class TripLoader:
    def __init__(self, routes: Csr, arrivals: Csr, lightest: float, tolerance: float) -> None: ...
    def search(self, origins: Indices, cutoff: float) -> Indices: ...
    def lengths(self, lanes: Indices, nodes: Indices) -> Floats: ...
    def load(
        self, lanes: Indices, nodes: Indices, amounts: Floats
    ) -> tuple[Indices, Floats] | None: ...
