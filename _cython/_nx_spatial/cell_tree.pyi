from typing import final

from _nx_spatial.space import Space

@final
class CellTree:
    def __init__(self, space: Space, summed: bool) -> None: ...
