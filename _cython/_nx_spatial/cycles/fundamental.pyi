from collections.abc import Callable, Hashable, Iterable
from typing import Any

from _nx_spatial.base.types import Indices, Node
from _nx_spatial.graph.csr import Csr
from _nx_spatial.structure.traversal import Traversal

def paton_basis(
    traversal: Traversal, require_memory: Callable[[float, str], None]
) -> list[list[Node]]: ...
def first_cycle(
    roots: Iterable[Node], sides: tuple[Any, ...], two_way: bool, multigraph: bool
) -> list[tuple[Node, Node, Hashable, int]] | None: ...
def shortest_cycle_length(csr: Csr, order: Indices) -> int: ...
