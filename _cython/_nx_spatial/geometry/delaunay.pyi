from typing import final

from _nx_spatial.base.types import Floats, Indices

def triangulate(points: Floats) -> Indices: ...

@final
class Triangulation: ...
