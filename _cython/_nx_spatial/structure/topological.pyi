from collections.abc import Callable, Hashable, Iterator
from typing import Any, Self

from typing_extensions import disjoint_base

from _nx_spatial.base.types import Node

CHANGED: str

@disjoint_base
class Generations:
    def __init__(
        self, present: Any, successors: Any, predecessors: Any, multigraph: bool
    ) -> None: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> list[Node]: ...
    @property
    def blocked(self) -> int: ...
    def by_key(self, key: Callable[[Node], Any] | None) -> Iterator[Node]: ...
    def all_orders(self) -> Iterator[list[Node]]: ...

def longest_path(
    order: list[Node], predecessors: Any, name: Hashable, default: Any, multigraph: bool
) -> list[Node]: ...
