from collections.abc import Iterable
from typing import Any, final

from _nx_spatial.arcs import Arcs
from _nx_spatial.csr import Csr
from nx_spatial.core.types import Node

@final
class Walk:
    @property
    def n(self) -> int: ...
    def watch(self, cache: dict[str, Any] | None) -> None: ...
    @staticmethod
    def of_dicts(roots: Iterable[Node], n: int, arcs: Arcs, both_ways: bool = False) -> Walk: ...
    @staticmethod
    def of_arrays(forward: Csr, backward: Csr | None = None) -> Walk: ...
