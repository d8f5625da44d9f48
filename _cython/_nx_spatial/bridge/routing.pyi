from collections.abc import Callable, Iterable
from logging import Logger
from types import CodeType, ModuleType
from typing import Any, final

COMPILED: str
tallies: dict[str, dict[str, Tally]]
clocks: dict[int, Clock]
generators: dict[int, tuple[Tally, CodeType]]

@final
class Tally:
    function: str
    how: str
    calls: int
    seconds: float

@final
class Clock:
    running: Tally | None
    def busy(self, now: float) -> float: ...

def set_timing(on: bool) -> None: ...
def note(how: str) -> None: ...
def timed(
    name: str, how: str, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Any: ...

@final
class Conditions:
    def __init__(self, tests: Iterable[tuple[Any, ...]]) -> None: ...
    def reason(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> str | None: ...

@final
class Route:
    def __init__(
        self,
        name: str,
        original: Callable[..., Any],
        load: Callable[[tuple[Any, ...], dict[str, Any]], Any],
        is_forced: Callable[[], bool],
    ) -> None: ...
    def __call__(self, *args: Any, **kwargs: Any) -> Any: ...

@final
class Dispatched:
    def __init__(
        self,
        router: Router,
        dispatcher: Any,
        kind: str,
        graphs: list[tuple[int, str, bool]],
        route: Route | None,
    ) -> None: ...

@final
class Router:
    dispatch: Callable[..., Any]
    direct: bool
    def __init__(
        self,
        networkx: ModuleType,
        backend: str,
        installed: dict[str, Any],
        logger: Logger,
        describe: Callable[[Router, Any], Dispatched],
        explain: Callable[[Any, tuple[Any, ...], dict[str, Any]], str],
    ) -> None: ...
    def __get__(self, dispatcher: Any, owner: type | None = None, /) -> Any: ...
    def __call__(self, dispatcher: Any, /, *args: Any, **kwargs: Any) -> Any: ...
