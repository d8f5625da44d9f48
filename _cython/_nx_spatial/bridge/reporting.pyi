from collections.abc import Hashable, Iterable, Iterator
from typing import Any, TypeAlias

from _nx_spatial.base.types import Node

_Rows: TypeAlias = Iterable[tuple[Node, Any]]

def shown_rows(adj: dict[Node, Any], shown: set[Node]) -> _Rows: ...
def rows_for(adj: Any, nodes: Iterable[Node]) -> _Rows: ...
def iter_pairs(
    rows: _Rows, shown: set[Node] | None, undirected: bool, incoming: bool, snapshot: bool
) -> Iterator[tuple[Node, Node]]: ...
def iter_edges(
    rows: _Rows,
    shown: set[Node] | None,
    undirected: bool,
    incoming: bool,
    multigraph: bool,
    keys: bool,
    data: Hashable,
    default: Any,
) -> Iterator[tuple[Any, ...]]: ...
def iter_degrees(
    rows: _Rows,
    opposite: Any,
    shown: set[Node] | None,
    undirected: bool,
    multigraph: bool,
    weight: Hashable,
) -> Iterator[tuple[Node, Any]]: ...
def count_edges(
    rows: _Rows, shown: set[Node] | None, undirected: bool, multigraph: bool
) -> int: ...
