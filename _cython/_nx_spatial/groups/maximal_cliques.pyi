from typing import Self, final

from _nx_spatial.base.types import Indices, Node, Row
from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.graph.csr import Csr

UNSTABLE: str

def labels_are_nodes(rows: list[Row], csr: Csr, nodes: list[Node]) -> bool: ...

@final
class MaximalCliques:
    def __init__(
        self, node_index: NodeIndex, graph: Csr, upward: Csr, labels: list[Node] | None, width: int
    ) -> None: ...
    def neighbors(self, node: Node) -> set[Node]: ...
    def start(
        self, clique: list[Node], candidates: set[Node], least: int, sizes: Indices | None
    ) -> None: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> list[Node]: ...
