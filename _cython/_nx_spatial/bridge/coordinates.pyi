from collections.abc import Callable
from typing import Any

from _nx_spatial.base.types import Floats

LARGEST: float

def read_coordinates(
    values: list[Any],
    table: Floats,
    first: int,
    count: int,
    parse: Callable[[Any], tuple[float, ...]],
) -> int: ...
