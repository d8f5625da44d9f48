from collections.abc import Iterable
from typing import Any

from _nx_spatial.base.types import Node
from _nx_spatial.bridge.lazy_csr import LazyCsr

def has_odd_cycle(arcs: LazyCsr, roots: Iterable[Node], n: int) -> bool: ...
def two_coloring(roots: Iterable[Node], forward: Any, backward: Any) -> dict[Node, int] | None: ...
