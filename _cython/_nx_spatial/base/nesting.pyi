from collections.abc import Callable
from typing import Self

from typing_extensions import disjoint_base

@disjoint_base
class Nested:
    on_exit: Callable[[], object] | None
    @property
    def outermost(self) -> bool: ...
    def __enter__(self) -> Self: ...
    def __exit__(self, *exception: object) -> None: ...
