from typing import final

from _nx_spatial.space import Space
from _nx_spatial.stream import Stream
from nx_spatial.core.types import Indices

@final
class Influence:
    def __init__(self, space: Space, p: float, a1: float, a2: float, stream: Stream) -> None: ...
    def grow(self, v: int, enough: int) -> tuple[Indices, int]: ...
