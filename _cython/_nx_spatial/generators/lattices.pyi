from collections.abc import Sequence
from typing import Any

from _nx_spatial.base.types import Node

def fill_complete(dicts: tuple[Any, Any, Any], multigraph: bool, nodes: Sequence[Node]) -> None: ...
def fill_grid(
    dicts: tuple[Any, Any, Any],
    multigraph: bool,
    rows: Sequence[Node],
    columns: Sequence[Node],
    wrap_rows: bool,
    wrap_columns: bool,
) -> None: ...
