from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray

from _nx_spatial.base.types import Floats, Indices

@final
class NetworkSimplex:
    def __new__(
        cls,
        n: int,
        tails: Indices,
        heads: Indices,
        capacities: Floats,
        capacity_kinds: NDArray[np.uint8],
        flows: Floats,
        flow_kinds: NDArray[np.uint8],
    ) -> Self: ...
    @property
    def unbounded(self) -> bool:
        """Whether a pivot found a negative cycle of infinite capacity."""
    def solve(self, costs: Floats, penalty: float, exact: bool) -> bool: ...
    def flows(self) -> list[Any]: ...
