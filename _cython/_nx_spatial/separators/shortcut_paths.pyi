from _nx_spatial.base.types import Floats
from _nx_spatial.graph.csr import Csr

def count_paths(
    upward: Csr,
    lengths: list[Floats],
    paths: list[Floats],
    tolerance: tuple[float, float],
    doubt: float,
) -> None: ...
def unpack_flows(
    upward: Csr,
    lengths: list[Floats],
    paths: list[Floats],
    flows: list[Floats],
    tolerance: tuple[float, float],
) -> None: ...
