from nx_spatial.core.types import Floats, Indices

def minkowski_lengths(
    points: Floats, tails: Indices, heads: Indices, p: float, numpy_scalars: bool
) -> Floats: ...
