from typing import final

from _nx_spatial.base.types import Floats, Indices
from _nx_spatial.centrality.brandes import Rule
from _nx_spatial.graph.csr import Csr

BATCH: int

@final
class SimdBrandes:
    @property
    def dyadic(self) -> bool: ...
    def __init__(
        self,
        csr: Csr,
        rule: Rule,
        size: int,
        sent: Floats,
        received: Floats,
        edge_of_arc: Indices | None,
        lightest: float,
        trial: Indices | None,
    ) -> None: ...
    def accumulate(self, sources: Indices) -> Floats | None: ...
