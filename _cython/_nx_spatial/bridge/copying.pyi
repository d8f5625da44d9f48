from collections.abc import Mapping
from typing import Any

from _nx_spatial.base.types import Node, Row

def copy_induced(
    nodes: list[Node],
    node_data: Mapping[Node, Any],
    adj: dict[Node, Any],
    multigraph: bool,
    new_data: dict[Node, Any],
    forward: dict[Node, Row],
    backward: dict[Node, Row],
    tails: list[Node] | None = None,
    shown: set[Node] | None = None,
    deep: bool = False,
    reciprocal: dict[Node, Any] | None = None,
) -> None: ...
def convert_rows(
    tails: list[Node],
    adj: Mapping[Node, Any],
    shown: set[Node] | None,
    parallel: bool,
    forward: dict[Node, Row],
    backward: dict[Node, Row],
    keyed: bool,
) -> None: ...
