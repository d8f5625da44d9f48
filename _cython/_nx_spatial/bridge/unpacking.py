"""Unpacking by the interpreter, whose errors are worded otherwise than Cython's."""

from typing import Any


def unpack(item: Any, size: int) -> tuple[Any, ...]:
    """The two or three parts of an item."""
    if size == 2:
        first, second = item
        return first, second
    first, second, third = item
    return first, second, third
