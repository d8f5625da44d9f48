from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray

from _nx_spatial.base.types import Floats, Indices, Node

@final
class ResidualNetwork:
    def __new__(
        cls,
        n: int,
        tails: Indices,
        heads: Indices,
        capacities: Floats,
        kinds: NDArray[np.uint8],
        opposites: Indices | None,
    ) -> Self: ...
    @property
    def n(self) -> int: ...
    @property
    def size(self) -> int:
        """The number of arcs."""
    @property
    def infinity(self) -> float: ...
    @property
    def kind(self) -> int:
        """The kind of the sum of the finite capacities."""
    @property
    def mixed(self) -> bool:
        """Whether the finite capacities are of more than one kind."""
    @property
    def whole(self) -> bool:
        """Whether they are whole numbers."""
    @property
    def bounded(self) -> bool:
        """Whether all capacities are finite."""
    def clear(self) -> None: ...
    def supply(self, source: int, sink: int) -> float: ...
    def greatest_inflow(self, source: int, sink: int) -> float: ...
    def sink_side(self, sink: int, overfull: bool) -> tuple[list[int], list[int]]: ...
    def write_flows(self, nodes: list[Node], rows: list[dict[Node, Any]]) -> None: ...
    def unit_paths(self, source: int, sink: int) -> list[list[int]]: ...
