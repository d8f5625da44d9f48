from typing import Any, final

from _nx_spatial.csr import Csr
from nx_spatial.core.types import Floats, Indices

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
    ) -> None: ...
    def totals(self, sources: Indices, positions: Any = None) -> Floats: ...
