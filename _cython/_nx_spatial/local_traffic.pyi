from typing import final

from _nx_spatial.catchment import Catchments
from nx_spatial.core.types import Floats, Indices

@final
class LocalTraffic:
    def __init__(self, catchments: Catchments, size: int, place_of_arc: Indices | None) -> None: ...
    def traffic(self, sources: Indices) -> tuple[Indices, Floats]: ...
