from typing import Any

from _nx_spatial.base.random_stream import RandomStream
from _nx_spatial.base.types import Node

def draw_independent(
    stream: RandomStream, order: list[Node], rows: Any, spare: int
) -> tuple[list[Node], list[Node]]: ...
