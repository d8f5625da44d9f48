from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from _nx_spatial.weights import WeightReader
from nx_spatial.core.types import Floats, Indices, Node, Row

@final
class Weigher:
    def __new__(cls, reader: WeightReader) -> Self: ...
    def of_rows(
        self, rows: list[Row], labels: list[Node], edge_of: Indices
    ) -> tuple[Floats, NDArray[np.uint8]] | None: ...
