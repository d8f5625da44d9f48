from _nx_spatial.base.types import Indices, Node
from _nx_spatial.graph.csr import Csr

def best_matching(
    graph: Csr, reverse_arcs: Indices, nodes: list[Node], max_cardinality: bool
) -> tuple[set[tuple[Node, Node]], float]: ...
