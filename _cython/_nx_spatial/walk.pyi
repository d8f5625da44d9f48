from collections.abc import Iterable
from typing import final

from _nx_spatial.arcs import Arcs
from _nx_spatial.csr import Csr
from nx_spatial.core.types import Node

@final
class Walk:
    @property
    def n(self) -> int: ...
    def allow_for_edits(self) -> None: ...
    @staticmethod
    def of_dicts(roots: Iterable[Node], n: int, arcs: Arcs, both_ways: bool = False) -> Walk: ...
    @staticmethod
    def of_arrays(forward: Csr, backward: Csr | None = None) -> Walk: ...
