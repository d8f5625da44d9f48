from typing import final

from _nx_spatial.base.types import Floats, Indices
from _nx_spatial.graph.csr import Csr

@final
class BitRows:
    def __init__(self, csr: Csr, order: Indices | None = None) -> None: ...
    @property
    def words(self) -> int: ...

@final
class Intersector:
    def __init__(self, edges: Csr, rows: BitRows | Csr, results: Floats, chunks: int) -> None: ...
    def __call__(self, chunk: int) -> None: ...
