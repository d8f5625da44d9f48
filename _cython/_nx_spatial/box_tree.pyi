from typing import final

from _nx_spatial.space import Space

@final
class BoxTree:
    def __init__(self, space: Space) -> None: ...
    def diameter(self) -> float: ...
