from typing import Any

from _nx_spatial.base.types import AdjacencyDict, Node, Row
from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.graph.csr import Csr

def rows_of(nodes: list[Node], adj: AdjacencyDict) -> list[Row]: ...
def to_csr(node_index: NodeIndex, rows: list[Row]) -> Csr: ...
def same_order(first: dict[Node, Any], second: dict[Node, Any]) -> bool: ...
def still_matches(
    adj: AdjacencyDict,
    nodes: list[Node],
    rows: list[Row],
    csr: Csr,
    labels: list[Node],
    edges: list[Any],
) -> bool: ...
