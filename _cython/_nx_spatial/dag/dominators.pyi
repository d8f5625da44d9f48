from typing import Self, final

from _nx_spatial.base.types import Node
from _nx_spatial.bridge.lazy_csr import LazyCsr

@final
class DominatorTree:
    def __new__(cls, arcs: LazyCsr, start: Node) -> Self: ...
    def dominators(self) -> dict[Node, Node]: ...
    def frontiers(self) -> dict[Node, set[Node]]: ...
