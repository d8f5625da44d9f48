from typing import Self, final

from _nx_spatial.base.types import Indices, Node, Row

@final
class LeftRight:
    def __new__(cls, n: int, tails: Indices, heads: Indices) -> Self: ...
    @property
    def planar(self) -> bool: ...
    def fill_embedding(
        self, nodes: list[Node], successors: list[Row], predecessors: list[Row]
    ) -> None: ...
