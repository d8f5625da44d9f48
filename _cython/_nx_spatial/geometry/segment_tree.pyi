from typing import final

from _nx_spatial.base.types import Floats, Indices

@final
class SegmentTree:
    def __init__(self, segments: Floats) -> None: ...
    def find_nearest(self, points: Floats, chosen: Indices, fraction: Floats) -> None: ...
