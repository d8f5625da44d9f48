from _nx_spatial.base.types import Floats, Indices
from _nx_spatial.graph.csr import Csr

def search_components(
    csr: Csr, components: Indices, sources: Indices, factor: float
) -> tuple[Floats, Floats]: ...
