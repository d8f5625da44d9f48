from _nx_spatial.base.random_stream import RandomStream
from _nx_spatial.base.types import Floats, Indices

def block_edges(
    stream: RandomStream,
    starts: Indices,
    chances: Floats,
    planted: bool,
    directed: bool,
    loops: bool,
    sparse: bool,
    dense_inside: bool,
) -> tuple[Indices, Indices]: ...
def chung_lu_edges(
    stream: RandomStream, weights: Floats, order: Indices, scale: float, loops: bool
) -> tuple[Indices, Indices]: ...
