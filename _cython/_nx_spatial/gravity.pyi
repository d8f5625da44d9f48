from typing import final

from _nx_spatial.louvain import NullModel
from _nx_spatial.network import Network
from _nx_spatial.pair_sums import Forest
from nx_spatial.core.types import Floats, Indices

@final
class GravityNull(NullModel):
    def __init__(
        self, network: Network, nodes: Forest, communities: Forest, labels: Indices, rates: Floats
    ) -> None: ...
