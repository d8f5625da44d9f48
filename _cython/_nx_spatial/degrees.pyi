from collections.abc import Hashable
from typing import Any

from _nx_spatial.numbering import Numbering
from nx_spatial.core.types import Node, Row

def row_degrees(
    rows: list[Row], name: Hashable, multigraph: bool, owners: list[Node] | None = None
) -> list[Any]: ...
def neighbor_sums(
    rows: list[Row], numbering: Numbering, degrees: list[int], name: Hashable
) -> list[Any]: ...
