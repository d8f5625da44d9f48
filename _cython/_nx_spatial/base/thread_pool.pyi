from collections.abc import Callable
from typing import TypeVar, final

from typing_extensions import disjoint_base

_T = TypeVar("_T")

@final
class Waiter: ...

@final
class Flag:
    def is_set(self) -> bool: ...

@disjoint_base
class Thread: ...

@final
class Call(Thread): ...

@final
class Chunks: ...

@final
class Worker(Thread): ...

def call_on_thread(function: Callable[[], _T], *, interruptible: bool) -> _T: ...
def run_pool(
    count: int,
    new_worker: Callable[[], Callable[[int], _T]],
    merge: Callable[[_T], object] | None,
    threads: int,
    advance: Callable[[int], object],
) -> None: ...
