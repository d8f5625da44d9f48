from collections.abc import Callable
from typing import Any

from _nx_spatial.arcs import Arcs
from nx_spatial.core.types import Node

def astar(
    arcs: Arcs,
    source: Node,
    target: Node,
    heuristic: Callable[[Any, Any], Any] | None,
    cutoff: float,
) -> list[Node] | None: ...
