from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from _nx_spatial.base.types import Indices
from _nx_spatial.graph.csr import Csr

@final
class QuotientGraph:
    @property
    def n(self) -> int: ...
    @property
    def arcs(self) -> int: ...
    @property
    def directed(self) -> bool: ...
    def __init__(
        self,
        out: Csr,
        out_kinds: NDArray[np.uint8] | None = None,
        into: Csr | None = None,
        into_kinds: NDArray[np.uint8] | None = None,
    ) -> None: ...
    def out_total(self) -> Any: ...
    def is_integral(self) -> bool: ...
    def size(self) -> Any: ...
    def contracted(
        self, labels: Indices | None = None, count: int = 0, keep_direction: bool = True
    ) -> QuotientGraph: ...
