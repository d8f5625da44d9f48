from collections.abc import Sequence
from typing import final

from _nx_spatial.base.types import Indices, Node
from _nx_spatial.graph.csr import Csr
from _nx_spatial.hierarchy.pair_search import PairSearch

LABEL_PADDING: int

@final
class Forest:
    @property
    def label_size(self) -> int: ...
    def __init__(
        self, rank: Indices, parent: Indices, depth: Indices, size: Indices, labeled_from: int
    ) -> None: ...

@final
class Labels:
    def __init__(self, forest: Forest, graph: Csr) -> None: ...

@final
class LabelSearch(PairSearch):
    def __init__(
        self,
        nodes: list[Node],
        labels: Sequence[Labels],
        arc_index: Sequence[Indices],
        halves: Sequence[Indices],
    ) -> None: ...
