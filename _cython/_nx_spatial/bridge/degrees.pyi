from collections.abc import Hashable
from typing import Any

from _nx_spatial.base.types import Node, Row
from _nx_spatial.bridge.node_index import NodeIndex

def row_degrees(
    rows: list[Row], name: Hashable, multigraph: bool, owners: list[Node] | None = None
) -> list[Any]: ...
def neighbor_sums(
    rows: list[Row], node_index: NodeIndex, degrees: list[int], name: Hashable
) -> list[Any]: ...
def scaled_degrees(
    adj: dict[Node, Any],
    opposite: dict[Node, Any] | None,
    loops_twice: bool,
    multigraph: bool,
    scale: float,
) -> dict[Node, float]: ...
