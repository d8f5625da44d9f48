from _nx_spatial.base.types import Indices
from _nx_spatial.graph.csr import Csr

def core_numbers(forward: Csr, backward: Csr | None = None) -> Indices | None: ...
