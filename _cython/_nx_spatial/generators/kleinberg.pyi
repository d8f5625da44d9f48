from _nx_spatial.base.random_stream import RandomStream
from _nx_spatial.base.types import Floats, Indices

def navigable_edges(
    stream: RandomStream, side: int, lines: int, weights: Floats, reach: int, contacts: int
) -> tuple[list[int], tuple[Indices, Indices]]: ...
