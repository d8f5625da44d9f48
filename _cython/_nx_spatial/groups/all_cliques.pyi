from typing import Self, final

from _nx_spatial.base.types import Node
from _nx_spatial.graph.csr import Csr

@final
class AllCliques:
    def __init__(self, later: Csr, nodes: list[Node], labels: list[Node]) -> None: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> list[Node]: ...
