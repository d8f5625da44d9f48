from collections.abc import Hashable
from typing import Any, final

from _nx_spatial.base.errors import Declined as Declined

def box(value: float, kind: int) -> Any: ...

@final
class WeightReader:
    def __init__(
        self,
        name: Hashable,
        default: object,
        multigraph: bool,
        add_parallel: bool = False,
        lenient: bool = False,
    ) -> None: ...
