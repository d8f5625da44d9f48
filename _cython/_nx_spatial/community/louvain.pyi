from typing import final

from typing_extensions import disjoint_base

from _nx_spatial.base.random_stream import RandomStream
from _nx_spatial.base.types import Indices, Node
from _nx_spatial.community.quotient_graph import QuotientGraph

@disjoint_base
class NullModel: ...

@final
class DegreeNull(NullModel):
    def __init__(
        self, graph: QuotientGraph, resolution: float, size: float, normalized: bool
    ) -> None: ...

@final
class LocalMoving:
    @property
    def count(self) -> int: ...
    def __init__(
        self, graph: QuotientGraph, null: NullModel, labels: Indices, stream: RandomStream
    ) -> None: ...
    def replay(
        self,
        names: list[Node],
        communities: list[set[Node]] | None,
        contents: list[set[Node]] | None,
    ) -> tuple[list[set[Node]], list[set[Node]]]: ...
