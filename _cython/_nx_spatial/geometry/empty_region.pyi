from typing import final

from _nx_spatial.base.types import Floats, Indices
from _nx_spatial.geometry.kd_tree import KdTree

def pairs_in_matrix(squared: Floats, lune: bool) -> Indices: ...

@final
class RegionSearch:
    def __init__(self, tree: KdTree, lune: bool) -> None: ...
    def __call__(self, points: range) -> Indices: ...
