from typing import final

from _nx_spatial.brandes import Rule
from _nx_spatial.csr import Csr
from nx_spatial.core.types import Floats, Indices

BATCH: int

@final
class BrandesLanes:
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
    def traffic(self, sources: Indices) -> Floats | None: ...
