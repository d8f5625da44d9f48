from collections.abc import Hashable, Iterable
from typing import Any

from _nx_spatial.base.types import Node

def unbalanced_nodes(
    nodes: Iterable[Node], forward: Any, backward: Any, multigraph: bool, most: int
) -> dict[Node, int]: ...
def trail(
    table: Any, directed: bool, source: Node, origin: int, keys: list[Hashable] | None
) -> tuple[list[Node], list[Hashable]]: ...
