from typing import final

from _nx_spatial.base.types import Indices
from _nx_spatial.graph.csr import Csr

@final
class Regions:
    @property
    def upward(self) -> Csr: ...
    @property
    def levels(self) -> list[range]: ...
    @property
    def matrix_cells(self) -> int: ...
    def __init__(self, upward: Csr, size: Indices, leaf_size: int) -> None: ...
