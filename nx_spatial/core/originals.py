"""networkx's own code for a function or method, whether or not it is patched."""

import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any

_copies: dict[FunctionType, FunctionType] = {}


def original(function: Callable[..., Any]) -> FunctionType:
    """A copy of a networkx function, without its decorators, that no patch touches."""
    inner = inspect.unwrap(function)
    if inner not in _copies:
        copy = FunctionType(
            inner.__code__, inner.__globals__, inner.__name__, inner.__defaults__, inner.__closure__
        )
        copy.__kwdefaults__ = inner.__kwdefaults__
        _copies.setdefault(inner, copy)
    return _copies[inner]
