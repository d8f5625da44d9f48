from collections.abc import Iterable
from typing import Self, final

from _nx_spatial.base.types import Node
from _nx_spatial.bridge.lazy_csr import LazyCsr

@final
class SortedGraph:
    def __new__(cls, arcs: LazyCsr, nodes: Iterable[Node]) -> Self: ...
    @property
    def is_acyclic(self) -> bool: ...
    def reduction(self) -> tuple[list[Node], list[Node]]: ...
