from _nx_spatial.base.types import Indices
from _nx_spatial.graph.csr import Csr

def contract(out: Csr, into: Csr, budget: float) -> tuple[Indices, Csr, Csr, Csr]: ...
