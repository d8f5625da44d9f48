from enum import IntFlag
from typing import final

from _nx_spatial.base.types import Flags, Floats, Indices
from _nx_spatial.graph.csr import Csr

class Rule(IntFlag):
    NODES = 0
    NODES_AND_ENDS = 1
    EDGES = 2
    SUBSET_EDGES = 3
    NODE_LOAD = 4
    EDGE_LOAD = 5

@final
class Brandes:
    def __init__(
        self,
        csr: Csr,
        rule: Rule,
        size: int,
        sent: Floats,
        received: Floats,
        edge_of_arc: Indices | None = None,
        rank: Indices | None = None,
        cutoff: float = ...,
        divisors: Floats | None = None,
    ) -> None: ...
    def accumulate(self, sources: Indices) -> Floats: ...
    def terms(self, sources: Indices, wanted: Flags, most: int) -> tuple[Indices, Floats]: ...
    def farthest(self, source: int) -> float: ...
    def distances(self, source: int) -> list[tuple[float, int]]: ...
