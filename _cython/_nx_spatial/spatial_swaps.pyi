from typing import final

from _nx_spatial.space import Space
from _nx_spatial.stream import Stream
from nx_spatial.core.types import Floats, Indices

BIN_COUNT: int

@final
class SwapChain:
    def __init__(
        self,
        start: Indices,
        node_of: Indices,
        group_of: Indices,
        groups: Indices,
        by_kind: Indices,
        near: Indices,
        partner: Indices,
        space: Space | None,
        squared: Floats | None,
        coincident: float,
        beta: float,
    ) -> None: ...
    def restrain(self, target: Indices, unit: float, pull: Floats) -> None: ...
    def adapt(self, gain: float) -> None: ...
    def run(self, rounds: int, stream: Stream) -> None: ...
