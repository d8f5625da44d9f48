from typing import final

from _nx_spatial.csr import Csr
from nx_spatial.core.types import Indices

def edge_numbers(csr: Csr) -> Indices: ...

@final
class Piece:
    def __init__(
        self, csr: Csr, edge_of_arc: Indices, nodes: Indices, edges: Indices, visited: list[int]
    ) -> None: ...
    @property
    def csr(self) -> Csr: ...
    @property
    def edge_of_arc(self) -> Indices: ...
    @property
    def nodes(self) -> Indices: ...
    @property
    def edges(self) -> Indices: ...
    @property
    def visited(self) -> list[int]:
        """`nodes`, in breadth-first order from the first."""
    def split(self, removed: int) -> list[Piece]: ...
