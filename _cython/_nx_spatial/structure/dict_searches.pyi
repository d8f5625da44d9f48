from collections.abc import Callable, Iterable, Iterator
from enum import IntFlag
from typing import Any, Self, final

from _nx_spatial.base.types import Node

class Report(IntFlag):
    TREE_EDGES = 0
    PREORDER = 1
    POSTORDER = 2

@final
class Search:
    def __new__(cls, adj: Any, missing: Callable[[Node], Exception], sort: Any) -> Self: ...
    def breadth_first(
        self, source: Node, n: int, depth_limit: Any
    ) -> Iterator[tuple[Node, Node]]: ...
    def layers(self, layer: list[Node]) -> Iterator[list[Node]]: ...
    def depth_first(
        self, roots: Iterable[Node], depth_limit: Any, report: int
    ) -> Iterator[Any]: ...

def others_reached(adj: Any, source: Node, n: int) -> set[Node]: ...
def two_coloring(roots: Iterable[Node], forward: Any, backward: Any) -> dict[Node, int] | None: ...
