from collections.abc import Iterable
from typing import final

from _nx_spatial.base.types import Node
from _nx_spatial.bridge.lazy_csr import LazyCsr
from _nx_spatial.graph.csr import Csr

@final
class Traversal:
    @property
    def n(self) -> int: ...
    @staticmethod
    def of_dicts(
        roots: Iterable[Node], n: int, arcs: LazyCsr, both_ways: bool = False
    ) -> Traversal: ...
    @staticmethod
    def of_arrays(forward: Csr, backward: Csr | None = None) -> Traversal: ...
