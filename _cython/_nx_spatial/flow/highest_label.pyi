from typing import Any, final

from _nx_spatial.base.types import Node
from _nx_spatial.flow.residual import ResidualNetwork

@final
class _Member: ...

@final
class _Preflow: ...

def preflow_value(
    network: ResidualNetwork,
    nodes: list[Node],
    source: int,
    sink: int,
    period: float,
    complete: bool,
) -> Any: ...
