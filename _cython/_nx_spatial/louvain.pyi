from typing import final

from typing_extensions import disjoint_base

from _nx_spatial.network import Network
from _nx_spatial.stream import Stream
from nx_spatial.core.types import Indices, Node

@disjoint_base
class NullModel: ...

@final
class DegreeNull(NullModel):
    def __init__(
        self, network: Network, resolution: float, size: float, normalized: bool
    ) -> None: ...

@final
class Moves:
    @property
    def count(self) -> int: ...
    def __init__(
        self, network: Network, null: NullModel, labels: Indices, stream: Stream
    ) -> None: ...
    def replay(
        self,
        names: list[Node],
        communities: list[set[Node]] | None,
        contents: list[set[Node]] | None,
    ) -> tuple[list[set[Node]], list[set[Node]]]: ...
