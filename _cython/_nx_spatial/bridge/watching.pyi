from collections.abc import Iterable
from typing import Self, final

from _nx_spatial.bridge.weights import WeightReader

def watch(dicts: Iterable[object]) -> bool: ...

@final
class Checkpoint:
    def __new__(cls, adj: object, reader: WeightReader | None) -> Self: ...
    def holds(self, adj: object, reader: WeightReader | None) -> bool: ...
