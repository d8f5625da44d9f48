from collections.abc import Callable, Iterator
from enum import IntFlag
from typing import Any, Self, final

from _nx_spatial.base.types import Node

class Side(IntFlag):
    OUTWARD = 1
    INWARD = 2

@final
class Incidence: ...

@final
class EdgeSearch:
    def __new__(
        cls,
        successors: Any,
        predecessors: Any,
        sides: int,
        multigraph: bool,
        labeled: bool,
        missing: Callable[[Node], Exception],
    ) -> Self: ...
    def breadth_first(self, roots: list[Node]) -> Iterator[tuple[Any, ...]]: ...
    def depth_first(self, roots: list[Node]) -> Iterator[tuple[Any, ...]]: ...
