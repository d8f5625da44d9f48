from typing import final

from _nx_spatial.base.types import Floats, Indices
from _nx_spatial.community.louvain import NullModel
from _nx_spatial.community.quotient_graph import QuotientGraph
from _nx_spatial.geometry.pair_sums import BallForest

@final
class GravityNull(NullModel):
    def __init__(
        self,
        graph: QuotientGraph,
        nodes: BallForest,
        communities: BallForest,
        labels: Indices,
        rates: Floats,
    ) -> None: ...
