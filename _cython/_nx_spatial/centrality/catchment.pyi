from typing import Any, final

from _nx_spatial.base.types import Floats, Indices
from _nx_spatial.graph.csr import Csr

TOLERANCE: float
BATCH: int

@final
class Catchments:
    def __init__(
        self,
        graph: Csr,
        routes: Csr | None,
        node_of: Indices | None,
        angular: bool,
        radii: Floats,
        mass: Floats,
        decay: float,
        most_scans: int = 0,
    ) -> None: ...
    def adopt(self, sources: Indices, distances: Floats) -> None: ...
    def totals(self, sources: Indices, positions: Any = None, searched: bool = False) -> Floats: ...
