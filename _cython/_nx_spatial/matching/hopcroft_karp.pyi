from _nx_spatial.base.types import Node
from _nx_spatial.graph.csr import Csr

def maximum_matching(left: Csr, nodes: list[Node]) -> dict[Node, Node] | None: ...
