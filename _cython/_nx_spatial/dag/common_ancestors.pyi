from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any, Self, TypeAlias, final

from _nx_spatial.base.types import Node

_Answers: TypeAlias = Iterator[tuple[tuple[Node, Node], Node]]

@final
class Lineage: ...

@final
class Descent:
    def __new__(
        cls,
        successors: Any,
        ancestors: Callable[[Node], set[Node]],
        missing: Callable[[Node], Exception],
    ) -> Self: ...
    def answers(self, pairs: Iterable[Any], arrays_after: int) -> _Answers: ...

def lowest_in_tree(
    nodes: Iterable[Node],
    predecessors: Any,
    root: Node,
    postorder: Iterable[Node],
    pairs: Container[Any] | None,
    partners: dict[Node, set[Node]] | None,
) -> _Answers: ...
