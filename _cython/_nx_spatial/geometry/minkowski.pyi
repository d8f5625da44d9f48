from _nx_spatial.base.types import Floats, Indices

def minkowski_lengths(
    points: Floats, tails: Indices, heads: Indices, p: float, numpy_scalars: bool
) -> Floats: ...
