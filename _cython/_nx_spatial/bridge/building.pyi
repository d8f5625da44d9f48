from collections.abc import Hashable
from typing import Any, TypeAlias

from _nx_spatial.base.types import Indices, Node, Row

_Values: TypeAlias = dict[Hashable, list[Any]] | list[Any] | None

def fill_nodes(node_dict: dict[Node, Any], nodes: list[Node], values: _Values) -> None: ...
def fill_edges(
    successors: dict[Node, Row],
    predecessors: dict[Node, Row],
    nodes: list[Node],
    tails: Indices,
    heads: Indices,
    multigraph: bool,
    keys: list[Hashable] | None,
    values: _Values,
    labels: list[Node] | None = None,
    rekey: bool = False,
    updates: dict[Any, list[Any]] | None = None,
    adopt: bool = False,
) -> None: ...
