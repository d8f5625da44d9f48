from collections.abc import Callable

from typing_extensions import disjoint_base

from _nx_spatial.base.random_stream import RandomStream
from _nx_spatial.base.types import Floats, Indices

@disjoint_base
class Trials:
    def edges(
        self, stream: RandomStream, n: int, directed: bool, advance: Callable[[int], object]
    ) -> tuple[Indices, Indices]: ...

@disjoint_base
class GnpTrials(Trials):
    def __init__(self, p: float) -> None: ...

@disjoint_base
class WaxmanTrials(Trials):
    def __init__(
        self,
        beta: float,
        scale: float,
        longest: float,
        points: Floats | None,
        distance: Callable[[int, int], float],
    ) -> None: ...
