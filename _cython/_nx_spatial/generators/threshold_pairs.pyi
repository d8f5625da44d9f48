from typing import final

import numpy as np
from numpy.typing import NDArray

from _nx_spatial.base.types import Floats, Indices
from _nx_spatial.geometry.space import Space

@final
class ThresholdSearch:
    least: float
    theta: float
    def __init__(self, space: Space | None, fitness: Floats, sign: int, beta: float) -> None: ...
    def test_pairs(self, pairs: Indices, distances: Floats) -> tuple[NDArray[np.bool_], Floats]: ...
    def search(self, slot: int, stride: int, enough: int) -> tuple[Indices, Floats, int]: ...
