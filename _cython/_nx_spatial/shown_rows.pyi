from collections.abc import Callable, Collection
from typing import Any, final

from nx_spatial.core.types import AdjacencyDict, Node, Row

@final
class ShownRows:
    def __init__(
        self,
        view: AdjacencyDict,
        behind: AdjacencyDict,
        node_ok: Callable[[Node], Any] | None,
        edge_ok: Callable[..., Any] | None,
        listed: Collection[Node] | None,
        multigraph: bool,
    ) -> None: ...
    def __getitem__(self, node: Node, /) -> Row: ...
