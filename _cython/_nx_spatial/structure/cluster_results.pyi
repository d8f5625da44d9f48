from collections.abc import Iterable
from typing import Any

from _nx_spatial.base.types import Floats, Node
from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.graph.csr import Csr

def ratios(found: Floats, possible: Floats) -> list[float]: ...
def histograms(
    node_index: NodeIndex,
    csr: Csr,
    values: Floats,
    neighbor_sets: Iterable[set[Node]],
    histogram_type: type[dict[int, int]],
) -> list[Any]: ...
