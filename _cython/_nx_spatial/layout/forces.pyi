from typing import final

from _nx_spatial.base.types import Floats
from _nx_spatial.graph.csr import Csr

@final
class ForceField:
    def __init__(
        self, csr: Csr, mass: Floats, dim: int, k: float, nearest: float, opening: float
    ) -> None: ...
    @property
    def force(self) -> Floats: ...
    @property
    def stiffness(self) -> Floats: ...
    def set_positions(self, positions: Floats) -> None: ...

@final
class ForceWorker:
    def __init__(self, field: ForceField, chunks: int) -> None: ...
    def __call__(self, chunk: int) -> None: ...
