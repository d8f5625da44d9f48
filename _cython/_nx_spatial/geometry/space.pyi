from typing import final

from _nx_spatial.base.types import Floats, Indices
from _nx_spatial.graph.csr import Csr

RADIUS: float

@final
class Space:
    def __init__(
        self, embedded: Floats, period: Floats | None = None, degrees: Floats | None = None
    ) -> None: ...
    def distances(self, first: Indices, second: Indices) -> Floats: ...
    def arc_lengths(self, csr: Csr) -> Floats: ...
