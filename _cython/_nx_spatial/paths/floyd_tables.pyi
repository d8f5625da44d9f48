from typing import Any, Self, final

from _nx_spatial.base.types import Floats, Node
from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.bridge.weights import WeightReader

@final
class FloydTables:
    def __new__(
        cls,
        node_index: NodeIndex,
        distances: dict[Node, dict[Node, Any]],
        matrix: Floats,
        reader: WeightReader,
    ) -> Self: ...
    @property
    def uniform(self) -> bool: ...
    def run(
        self, predecessors: dict[Node, dict[Node, Node]] | None, stop_if_negative: bool
    ) -> bool: ...
    def write(self) -> None: ...
