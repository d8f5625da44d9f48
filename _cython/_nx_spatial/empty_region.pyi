from typing import final

from _nx_spatial.box_tree import BoxTree
from nx_spatial.core.types import Floats, Indices

def pairs_in_matrix(squared: Floats, lune: bool) -> Indices: ...

@final
class RegionSearch:
    def __init__(self, tree: BoxTree, lune: bool, size: int) -> None: ...
    def __call__(self, chunk: int) -> Indices: ...
