from typing import final

from _nx_spatial.base.types import Flags, Floats, Indices
from _nx_spatial.graph.csr import Csr

BATCH: int

@final
class Phast:
    def __init__(
        self, core: Csr, up: Csr | None, down: Csr | None, counted: Flags | None, reciprocals: bool
    ) -> None: ...
    def by_source(self, sources: Indices) -> Floats: ...
    def distances(self, sources: Indices, lanes: Floats) -> None: ...
    def fill(self, matrix: Floats, rows: Indices, index: Indices) -> None: ...
