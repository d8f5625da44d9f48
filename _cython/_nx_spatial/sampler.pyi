from collections.abc import Callable
from typing import Any, final

from typing_extensions import disjoint_base

from _nx_spatial.space import Space
from _nx_spatial.stream import Stream
from nx_spatial.core.types import Floats

@disjoint_base
class Sampler: ...

@final
class TreeSampler(Sampler):
    def __init__(self, space: Space, beta: float, stream: Stream) -> None: ...

@final
class PlainSampler(Sampler):
    def __init__(
        self, measure: Callable[[int, Any], Floats], n: int, beta: float, stream: Stream
    ) -> None: ...
