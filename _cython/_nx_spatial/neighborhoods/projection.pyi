from collections.abc import Callable
from typing import Any, final

from _nx_spatial.base.types import Node
from _nx_spatial.bridge.lazy_csr import LazyCsr

@final
class Projection:
    def __init__(
        self,
        arcs: LazyCsr,
        sources: list[Node],
        weighting: str | None,
        require: Callable[[int], object],
    ) -> None: ...
    @property
    def tails(self) -> list[Node]: ...
    @property
    def heads(self) -> list[Node]: ...
    @property
    def weights(self) -> list[Any]: ...
