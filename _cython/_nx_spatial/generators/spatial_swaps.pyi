from typing import final

from _nx_spatial.base.random_stream import RandomStream
from _nx_spatial.base.types import Floats, Indices
from _nx_spatial.geometry.space import Space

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
    def run(self, rounds: int, stream: RandomStream) -> None: ...
