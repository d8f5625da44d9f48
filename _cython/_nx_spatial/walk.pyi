from collections.abc import Iterable
from typing import final

from _nx_spatial.csr import Csr
from nx_spatial.core.types import AdjacencyDict, Node

@final
class Walk:
    @property
    def n(self) -> int: ...
    @staticmethod
    def of_dicts(
        roots: Iterable[Node],
        n: int,
        forward: AdjacencyDict,
        backward: AdjacencyDict | None = None,
        shown: set[Node] | None = None,
    ) -> Walk: ...
    @staticmethod
    def of_arrays(forward: Csr, backward: Csr | None = None) -> Walk: ...
