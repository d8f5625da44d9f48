from collections.abc import Callable, Collection
from typing import Any, final

from nx_spatial.core.types import AdjacencyDict, Node, Row

@final
class ShownRows:
    @staticmethod
    def filtered(
        behind: AdjacencyDict | ShownRows,
        node_ok: Callable[[Node], Any] | set[Node] | None,
        edge_ok: Callable[..., Any] | None,
        listed: Collection[Node] | None,
        multigraph: bool,
        with_edges: bool,
    ) -> ShownRows: ...
    @staticmethod
    def merged(
        forward: AdjacencyDict | ShownRows,
        backward: AdjacencyDict | ShownRows,
        multigraph: bool,
        with_edges: bool,
    ) -> ShownRows: ...
    def __getitem__(self, node: Node, /) -> Row: ...
