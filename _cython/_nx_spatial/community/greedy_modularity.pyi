from typing import Any, final

from _nx_spatial.base.types import Indices
from _nx_spatial.community.quotient_graph import QuotientGraph

@final
class GreedyModularity:
    def __init__(
        self, graph: QuotientGraph, ranks: Indices, scale: float, resolution: float
    ) -> None: ...
    def run(self, members: list[Any], fewest: float, most: float) -> bool: ...
