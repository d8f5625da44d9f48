from typing import final

from _nx_spatial.geometry.space import Space

@final
class DynamicKdTree:
    def __init__(self, space: Space, summed: bool) -> None: ...
