from typing import final

from typing_extensions import disjoint_base

from _nx_spatial.base.types import Floats, Node
from _nx_spatial.graph.csr import Csr

@disjoint_base
class PairSearch:
    def distance(self, source: int, target: int) -> float: ...
    def path(self, source: int, target: int) -> list[Node] | None: ...
    def distances(self, origins: Csr, destinations: Csr, lengths: Floats, pairs: range) -> None: ...
    def paths(self, origins: Csr, destinations: Csr, pairs: range) -> list[list[Node] | None]: ...

@final
class BidirectionalDijkstra(PairSearch):
    def __init__(self, nodes: list[Node], forward: Csr, backward: Csr) -> None: ...
