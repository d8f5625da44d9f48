from typing import final

from _nx_spatial.base.types import Floats, Indices
from _nx_spatial.graph.csr import Csr

@final
class ReplacementPaths:
    def __init__(self, forward: Csr, backward: Csr, spares: Floats, tolerance: float) -> None: ...
    def search(self, source: int) -> Floats: ...
    def losses(self, nodes: Indices, amounts: Floats) -> tuple[Indices, Floats]: ...
