from typing import final

from _nx_spatial.csr import Csr
from nx_spatial.core.types import Floats, Indices

RADIUS: float

@final
class Space:
    def __init__(
        self, embedded: Floats, period: Floats | None = None, degrees: Floats | None = None
    ) -> None: ...
    def distances(self, first: Indices, second: Indices) -> Floats: ...
    def arc_lengths(self, csr: Csr) -> Floats: ...
