from collections.abc import Iterable

from _nx_spatial.base.types import AdjacencyDict, Indices, Node
from _nx_spatial.graph.csr import Csr

def greedy_matching(nodes: Iterable[Node], adj: AdjacencyDict) -> set[tuple[Node, Node]]: ...
def nearest_neighbor_tour(
    complete: Csr, nodes: list[Node], source: int, others: Indices
) -> list[Node]: ...
