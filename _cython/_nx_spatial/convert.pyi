from typing import Any

from _nx_spatial.csr import Csr
from _nx_spatial.numbering import Numbering
from nx_spatial.core.types import AdjacencyDict, Indices, Node, Row

def rows_of(nodes: list[Node], adj: AdjacencyDict) -> list[Row]: ...
def to_csr(numbering: Numbering, rows: list[Row]) -> Csr: ...
def opposite_arcs(csr: Csr) -> Indices | None: ...
def same_order(first: dict[Node, Any], second: dict[Node, Any]) -> bool: ...
def still_matches(
    adj: AdjacencyDict,
    nodes: list[Node],
    rows: list[Row],
    csr: Csr,
    labels: list[Node],
    edges: list[Any],
) -> bool: ...
