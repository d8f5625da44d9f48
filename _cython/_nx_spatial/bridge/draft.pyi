from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Self, final

from _nx_spatial.base.types import AdjacencyDict, Node, Row

@final
class EdgeColumns:
    tails: list[Node]
    heads: list[Node]
    keys: list[Hashable] | None
    data: list[Any]
    def __init__(self, adj: AdjacencyDict, directed: bool, multigraph: bool) -> None: ...

def mapped(nodes: list[Node], mapping: Any) -> list[Node]: ...
def attribute_by_label(
    labels: Iterable[Any], records: list[Any], name: Hashable, default: object
) -> dict[Any, Any]: ...

@final
class Draft:
    def __init__(
        self,
        attributes: dict[Node, Any],
        forward: dict[Node, Row],
        backward: dict[Node, Row],
        multigraph: bool,
        kept: bool,
        rekey: bool,
    ) -> None: ...
    def __enter__(self) -> Self: ...
    def __exit__(self, kind: object, error: object, traceback: object) -> None: ...
    def add_nodes(self, nodes: Iterable[Any]) -> None: ...
    def add_described_nodes(self, node_data: Mapping[Node, Any]) -> None: ...
    def add_edges(
        self,
        tails: list[Node],
        heads: list[Node],
        keys: list[Hashable] | None = None,
        values: list[Any] | dict[Hashable, list[Any]] | None = None,
    ) -> None: ...
    def add_pairs(self, pairs: Iterable[tuple[Node, Node]]) -> None: ...
    def add_star(self, center: Node, leaves: Iterable[Node]) -> None: ...
    def add_missing_edges(self, adj: AdjacencyDict) -> None: ...
