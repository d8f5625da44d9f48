from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any, TypeAlias

from _nx_spatial.base.types import Node

_Answers: TypeAlias = Iterator[tuple[tuple[Node, Node], Node]]

def lowest_in_dag(
    successors: Any, ancestors: Callable[[Node], set[Node]], pairs: Iterable[Any]
) -> _Answers: ...
def lowest_in_tree(
    nodes: Iterable[Node],
    predecessors: Any,
    root: Node,
    postorder: Iterable[Node],
    pairs: Container[Any] | None,
    partners: dict[Node, set[Node]] | None,
) -> _Answers: ...
