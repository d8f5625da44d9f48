from typing import Any, final

from _nx_spatial.base.types import Node
from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.bridge.weights import WeightReader
from _nx_spatial.graph.csr import Csr

@final
class LazyCsr:
    @staticmethod
    def from_dicts(
        sides: tuple[Any, Any], directed: bool, reader: WeightReader | None
    ) -> LazyCsr: ...
    @staticmethod
    def from_arrays(
        node_index: NodeIndex, directed: bool, sides: list[tuple[Csr, Any, list[Node] | None]]
    ) -> LazyCsr: ...
    @property
    def nodes(self) -> list[Node]:
        """The nodes by number."""
    @property
    def on_arrays(self) -> bool: ...
    @property
    def directed(self) -> bool: ...
    @property
    def weighted(self) -> bool: ...
    def with_backward(self, backward: LazyCsr) -> LazyCsr: ...
    @property
    def arcs_read(self) -> int: ...
