from typing import final

from _nx_spatial.base.types import Indices
from _nx_spatial.graph.csr import Csr

@final
class Dissector:
    def __init__(
        self, graph: Csr, order: Indices, rank: Indices, capacity: int, widest: int
    ) -> None: ...
    def dissect(self, first: int, size: int, wholly: bool) -> list[tuple[int, int]] | None: ...
