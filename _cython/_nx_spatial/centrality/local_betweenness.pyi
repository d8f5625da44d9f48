from typing import final

from _nx_spatial.base.types import Floats, Indices
from _nx_spatial.centrality.catchment import Catchments

@final
class LocalBetweenness:
    def __init__(self, catchments: Catchments, size: int, edge_of_arc: Indices | None) -> None: ...
    def accumulate(self, sources: Indices) -> tuple[Indices, Floats]: ...
