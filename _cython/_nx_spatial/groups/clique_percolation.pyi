from _nx_spatial.base.types import Node
from _nx_spatial.graph.csr import Csr

def percolate(
    cliques: list[frozenset[Node]], incidence: Csr, overlap: int
) -> list[frozenset[Node]]: ...
