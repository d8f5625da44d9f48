from collections.abc import Iterable
from typing import Any, Self

from typing_extensions import disjoint_base

from _nx_spatial.base.types import Node
from _nx_spatial.bridge.lazy_csr import LazyCsr
from _nx_spatial.paths.path_tree import PathTree

@disjoint_base
class PathSearch(PathTree):
    def __init__(self, arcs: LazyCsr) -> None: ...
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
