from typing import final

from _nx_spatial.base.types import Floats, Indices
from _nx_spatial.graph.csr import Csr

def component_work(csr: Csr) -> tuple[float, bool]: ...

@final
class BlockSplit:
    def __init__(self, csr: Csr, sent: Floats, received: Floats) -> None: ...
    @property
    def csr(self) -> Csr:
        """The graph of the copies, without weights."""
    @property
    def node(self) -> Indices:
        """For each copy, the node that it is of."""
    @property
    def arc(self) -> Indices:
        """For each arc between copies, the arc that it was."""
    @property
    def sent(self) -> Floats: ...
    @property
    def received(self) -> Floats: ...
    @property
    def between(self) -> Floats:
        """For each node, its dependency from the paths that lead from one block to another."""
    @property
    def work(self) -> float:
        """How many arcs a search from every copy that sends would scan."""
