from collections.abc import Callable
from typing import Any, final

from typing_extensions import disjoint_base

from _nx_spatial.base.random_stream import RandomStream
from _nx_spatial.base.types import Floats
from _nx_spatial.geometry.space import Space

@disjoint_base
class Sampler: ...

@final
class TreeSampler(Sampler):
    def __init__(self, space: Space, beta: float, stream: RandomStream) -> None: ...

@final
class PlainSampler(Sampler):
    def __init__(
        self, measure: Callable[[int, Any], Floats], n: int, beta: float, stream: RandomStream
    ) -> None: ...
