from typing import Self, final

from _nx_spatial.base.types import Indices
from _nx_spatial.graph.csr import Csr

@final
class DisjointPaths:
    def __new__(cls, csr: Csr, split: bool) -> Self: ...
    def from_source(self, source: int, sinks: Indices, most: int) -> Indices: ...
    def least_fan(self, ranks: Indices, first: int, most: int) -> int: ...
