from collections.abc import Hashable, Iterable
from typing import Any

def add_nodes(
    dicts: tuple[Any, Any, Any], items: Iterable[Any], shared: dict[str, Any]
) -> None: ...
def add_edges(
    dicts: tuple[Any, Any, Any],
    items: Iterable[Any],
    shared: dict[str, Any],
    multigraph: bool,
    cache: dict[str, Any] | None,
    weight: tuple[Hashable] | None = None,
) -> list[Hashable] | None: ...
def set_node_values(nodes: Any, values: Any, name: Hashable) -> None: ...
def set_edge_values(adj: Any, values: Any, name: Hashable, multigraph: bool) -> None: ...
def set_everywhere(items: Iterable[tuple[Any, ...]], name: Hashable, value: Any) -> None: ...
