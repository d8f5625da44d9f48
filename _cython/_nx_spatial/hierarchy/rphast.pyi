from typing import final

from _nx_spatial.base.types import Floats
from _nx_spatial.graph.csr import Csr
from _nx_spatial.hierarchy.labels import Labels

BATCH: int

@final
class Selection:
    @property
    def arcs(self) -> int: ...
    def __init__(self, down: Labels, targets: Csr) -> None: ...

@final
class Rphast:
    def __init__(self, up: Labels, sources: Csr, selection: Selection) -> None: ...
    def fill(self, matrix: Floats, rows: range) -> None: ...
