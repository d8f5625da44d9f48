from collections.abc import Callable, Collection
from typing import Any, final

from _nx_spatial.base.types import AdjacencyDict, Node, Row

@final
class ViewAdjacency:
    @staticmethod
    def filtered(
        behind: AdjacencyDict | ViewAdjacency,
        node_ok: Callable[[Node], Any] | set[Node] | None,
        edge_ok: Callable[..., Any] | None,
        listed: Collection[Node] | None,
        multigraph: bool,
        with_edges: bool,
    ) -> ViewAdjacency: ...
    @staticmethod
    def merged(
        forward: AdjacencyDict | ViewAdjacency,
        backward: AdjacencyDict | ViewAdjacency,
        multigraph: bool,
        with_edges: bool,
    ) -> ViewAdjacency: ...
    def __getitem__(self, node: Node, /) -> Row: ...
