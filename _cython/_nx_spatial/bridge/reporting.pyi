from collections.abc import Callable, Iterator
from enum import IntFlag
from typing import Any, Self, final

from _nx_spatial.base.types import Node

class Kind(IntFlag):
    UNDIRECTED = 1
    OUTGOING = 2
    INCOMING = 4
    PARALLEL = 8
    OPTIONS = 16

@final
class EdgeIterator:
    def __iter__(self) -> Self: ...
    def __next__(self) -> tuple[Any, ...]: ...

@final
class DegreeIterator:
    def __iter__(self) -> Self: ...
    def __next__(self) -> tuple[Node, Any]: ...

@final
class ViewReader:
    def __new__(
        cls,
        kinds: dict[type, int],
        edge_sources: Callable[[Any], Any],
        edge_options: Callable[[Any], Any],
        degree_parts: Callable[[Any], Any],
        induced: Callable[[Any, Any], Any],
    ) -> Self: ...
    def edges(self, view: Any) -> Iterator[tuple[Any, ...]]: ...
    def edge_count(self, view: Any) -> int: ...
    def size(self, adj: Any, directed: bool, multigraph: bool) -> int: ...
    def degrees(self, view: Any) -> Iterator[tuple[Node, Any]]: ...
