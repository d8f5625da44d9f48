from typing import final

from _nx_spatial.base.types import Floats, Indices
from _nx_spatial.graph.csr import Csr

@final
class MeanOverlap:
    def __init__(self, csr: Csr, directed: bool, mode: int, results: Floats) -> None: ...
    def __call__(self, sources: Indices) -> None: ...
