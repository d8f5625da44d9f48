from collections.abc import Callable, Hashable
from typing import Any

from nx_spatial.core.types import Floats

LARGEST: float

def column(records: list[dict[Any, Any]], name: Hashable) -> list[Any]: ...
def read_coordinates(
    values: list[Any],
    table: Floats,
    first: int,
    count: int,
    parse: Callable[[Any], tuple[float, ...]],
) -> int: ...
