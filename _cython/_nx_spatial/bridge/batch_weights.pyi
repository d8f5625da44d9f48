from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray

from _nx_spatial.base.types import Floats
from _nx_spatial.bridge.weights import WeightReader
from _nx_spatial.graph.csr import Csr

@final
class BatchWeightReader:
    def __new__(cls, reader: WeightReader) -> Self: ...
    def of_edges(self, edges: list[Any]) -> tuple[Floats, NDArray[np.uint8]]: ...

@final
class Weights:
    def __init__(self, reader: WeightReader, items: list[Any], csr: Csr | None = None) -> None: ...
    @property
    def values(self) -> Floats: ...
    @property
    def kinds(self) -> NDArray[np.uint8]:
        """For each arc: 0 int, 1 float, 2 numpy.int64, 3 numpy.float64."""
    @property
    def kind(self) -> int:
        """The kind of the sum of all weights."""
    @property
    def mixed(self) -> bool:
        """Whether the weights are of more than one kind."""
    @property
    def smallest(self) -> float: ...
    @property
    def largest(self) -> float: ...
