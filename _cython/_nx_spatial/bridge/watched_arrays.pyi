from collections.abc import Callable
from typing import Any, Self, final

@final
class WatchedArrays:
    def __new__(cls, adj: dict[Any, Any], make: Callable[..., Any], patience: float) -> Self: ...
