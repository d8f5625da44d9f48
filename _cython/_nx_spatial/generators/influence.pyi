from typing import final

from _nx_spatial.base.random_stream import RandomStream
from _nx_spatial.base.types import Indices
from _nx_spatial.geometry.space import Space

@final
class InfluenceRegions:
    def __init__(
        self, space: Space, p: float, a1: float, a2: float, stream: RandomStream
    ) -> None: ...
    def grow(self, v: int, enough: int) -> tuple[Indices, int]: ...
