from typing import Any

from _nx_spatial.flow.residual import ResidualNetwork

def remaining_flow(network: ResidualNetwork, source: int, sink: int) -> Any: ...
