from typing import Any

from _nx_spatial.csr import Csr
from nx_spatial.core.types import Indices, Row

def edge_records(
    rows: list[Row], csr: Csr, directed: bool, multigraph: bool
) -> tuple[Indices, list[dict[Any, Any]]]: ...
