from typing import Any, final

from _nx_spatial.network import Network
from nx_spatial.core.types import Indices

@final
class Agglomeration:
    def __init__(
        self, network: Network, ranks: Indices, scale: float, resolution: float
    ) -> None: ...
    def run(self, members: list[Any], fewest: float, most: float) -> bool: ...
