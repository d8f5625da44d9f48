from _nx_spatial.csr import Csr
from nx_spatial.core.types import Indices

def core_numbers(forward: Csr, backward: Csr | None = None) -> Indices | None: ...
