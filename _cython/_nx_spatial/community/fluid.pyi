from _nx_spatial.base.random_stream import RandomStream
from _nx_spatial.base.types import Indices
from _nx_spatial.graph.csr import Csr

def fluid_communities(
    graph: Csr, k: int, rounds: float, stream: RandomStream
) -> tuple[Indices, Indices]: ...
