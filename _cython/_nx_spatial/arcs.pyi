from typing import Any, final

from _nx_spatial.csr import Csr
from _nx_spatial.numbering import Numbering
from _nx_spatial.weights import WeightReader
from nx_spatial.core.types import Node

@final
class Arcs:
    @staticmethod
    def from_dicts(sides: tuple[Any, Any], directed: bool, reader: WeightReader | None) -> Arcs: ...
    @staticmethod
    def from_arrays(
        numbering: Numbering, directed: bool, sides: list[tuple[Csr, Any, list[Node] | None]]
    ) -> Arcs: ...
    @property
    def nodes(self) -> list[Node]:
        """The nodes by number."""
    @property
    def on_arrays(self) -> bool: ...
    @property
    def directed(self) -> bool: ...
    @property
    def weighted(self) -> bool: ...
