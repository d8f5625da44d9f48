from collections.abc import Callable, Hashable
from typing import Any

from _nx_spatial.base.types import Floats

LARGEST: float

def column(records: list[dict[Any, Any]], name: Hashable) -> list[Any]: ...
def read_coordinates(
    values: list[Any],
    table: Floats,
    first: int,
    count: int,
    parse: Callable[[Any], tuple[float, ...]],
) -> int: ...
