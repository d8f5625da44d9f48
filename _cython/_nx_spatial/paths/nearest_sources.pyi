from collections.abc import Callable

from _nx_spatial.base.types import Floats, Indices
from _nx_spatial.graph.csr import Csr

def nearest_sources(
    graph: Csr,
    starts: Indices,
    cutoff: float,
    lengths: Floats,
    sources: Indices,
    advance: Callable[[int], object] | None = None,
) -> None: ...
