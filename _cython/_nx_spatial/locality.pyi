from _nx_spatial.csr import Csr
from nx_spatial.core.types import Indices

def ball_order(csr: Csr, size: int) -> Indices: ...
