from collections.abc import Callable
from typing import Any, Self, final

from _nx_spatial.base.types import Counts
from _nx_spatial.graph.csr import Csr

@final
class Matcher:
    def __new__(
        cls,
        first: tuple[Csr, Counts | None, list[Any], list[Any]],
        second: tuple[Csr, Counts | None, list[Any], list[Any]],
        directed: bool,
        node_match: Callable[[Any, Any], Any] | None,
        edge_match: Callable[[Any, Any], Any] | None,
    ) -> Self: ...
    def search(self, budget: int) -> bool | None: ...
    def pair(self, u: int, v: int) -> bool: ...
    def write_cells(self, first: Counts, second: Counts) -> None: ...
