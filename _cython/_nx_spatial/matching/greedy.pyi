from typing import Any

from _nx_spatial.base.types import AdjacencyDict, Indices, Node
from _nx_spatial.bridge.batch_weights import BatchWeightReader
from _nx_spatial.bridge.node_index import NodeIndex

def greedy_matching(adj: AdjacencyDict) -> set[tuple[Node, Node]]: ...
def nearest_neighbor_tour(
    node_index: NodeIndex,
    rows: list[Any],
    reader: BatchWeightReader,
    symmetric: bool,
    source: int,
    others: Indices,
) -> None: ...
