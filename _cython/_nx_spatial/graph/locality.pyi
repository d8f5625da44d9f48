from _nx_spatial.base.types import Indices
from _nx_spatial.graph.csr import Csr

def ball_order(csr: Csr, size: int) -> Indices: ...
