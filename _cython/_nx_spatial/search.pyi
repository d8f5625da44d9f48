from collections.abc import Iterable
from typing import Any, Self, final

from _nx_spatial.arcs import Arcs
from _nx_spatial.outcome import Outcome
from nx_spatial.core.types import Node

@final
class Search(Outcome):
    def __init__(self, arcs: Arcs) -> None: ...
    def run(
        self,
        sources: Iterable[Node],
        cutoff: float = ...,
        target: Node = None,
        *,
        backward: bool = False,
        predecessors: bool = False,
        most: int = ...,
    ) -> Self: ...
    def route(
        self,
        source: Node,
        target: Node,
        avoided: list[Node] | None = None,
        cut: list[Node] | None = None,
    ) -> tuple[Any, list[Node]] | None: ...
