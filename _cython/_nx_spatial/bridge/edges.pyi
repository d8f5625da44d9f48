from collections.abc import Hashable
from typing import Any

from numpy.typing import NDArray

from _nx_spatial.base.types import Indices, Node, Row
from _nx_spatial.graph.csr import Csr

def list_edges(
    rows: list[Row], csr: Csr, multigraph: bool, once: bool
) -> tuple[Indices, Indices, list[Hashable] | None, list[Any]]: ...
def heads_as_named(
    rows: list[Row], csr: Csr, nodes: list[Node], tails: list[int], heads: list[int]
) -> list[Node]: ...
def edge_numbers(csr: Csr) -> Indices: ...
def attribute_column(attributes: list[Any], name: Hashable) -> NDArray[Any] | list[Any]: ...
def in_order_of_appearance(tails: Indices, heads: Indices, n: int) -> list[int]: ...
