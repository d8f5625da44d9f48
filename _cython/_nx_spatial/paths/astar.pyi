from collections.abc import Callable
from typing import Any

from _nx_spatial.base.types import Node
from _nx_spatial.bridge.lazy_csr import LazyCsr

def astar(
    arcs: LazyCsr,
    source: Node,
    target: Node,
    heuristic: Callable[[Any, Any], Any] | None,
    cutoff: float,
) -> list[Node] | None: ...
