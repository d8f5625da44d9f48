from typing import final

from _nx_spatial.geometry.space import Space

@final
class KdTree:
    def __init__(self, space: Space) -> None: ...
    def diameter(self) -> float: ...
