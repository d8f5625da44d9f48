from typing import final

from _nx_spatial.csr import Csr
from nx_spatial.core.types import Flags, Floats, Indices

BATCH: int

@final
class LaneSweep:
    def __init__(
        self, core: Csr, up: Csr | None, down: Csr | None, counted: Flags | None, reciprocals: bool
    ) -> None: ...
    def by_source(self, sources: Indices) -> Floats: ...
    def fill(self, matrix: Floats, rows: Indices, number: Indices) -> None: ...
