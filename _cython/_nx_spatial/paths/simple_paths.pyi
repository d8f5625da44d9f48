from collections.abc import Callable
from typing import Any, Self, final

from _nx_spatial.base.types import Node
from _nx_spatial.bridge.lazy_csr import LazyCsr

@final
class SimplePaths:
    def __new__(
        cls,
        arcs: LazyCsr,
        adj: Any,
        incoming: Any,
        missing: Callable[[Node], Exception],
        source: Node,
        targets: set[Node],
        limit: int,
        multigraph: bool,
        as_edges: bool,
    ) -> Self: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> list[Any]: ...
