"""Watches the dispatcher: which functions are called, for how long, and who runs them.

A backend never hears of the functions that it lacks, so the dispatcher's own ``__call__`` is
replaced for as long as anyone is listening.
"""

import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from time import perf_counter
from types import GeneratorType
from typing import Any

from nx_spatial.backend import interface
from nx_spatial.backend.lazy_function import LazyFunction
from nx_spatial.core.graph.internals import changes_its_input, dispatcher_class, loaded_backends
from nx_spatial.core.runtime.settings import BACKEND

COMPILED = "compiled"

#: Receives a function's name, how it ran, a number of calls, and seconds.
Listener = Callable[[str, str, int, float], None]


@dataclass
class _Call:
    name: str
    how: str
    nested_seconds: float = 0.0


class _Stack(threading.local):
    def __init__(self) -> None:
        self.calls: list[_Call] = []


_stack = _Stack()
_listeners: list[Listener] = []
_patches = ExitStack()
_lock = threading.RLock()


def _timed(call: _Call, count: int, function: Callable[..., Any], /, *args: Any, **kw: Any) -> Any:
    """Run `function`, and credit `call` with the time that no call inside it takes."""
    _stack.calls.append(call)
    call.nested_seconds = 0.0
    start = perf_counter()
    try:
        return function(*args, **kw)
    finally:
        seconds = perf_counter() - start
        _stack.calls.pop()
        if _stack.calls:
            _stack.calls[-1].nested_seconds += seconds
        for listener in tuple(_listeners):
            listener(call.name, call.how, count, seconds - call.nested_seconds)


def _timed_items(call: _Call, items: Iterator[Any]) -> Generator[Any, None, None]:
    """A lazy result does its work as it is consumed."""
    end = object()
    while (item := _timed(call, 0, next, items, end)) is not end:
        yield item


def _note(how: str) -> None:
    if _stack.calls:
        _stack.calls[-1].how = how


class _WatchedBackend:
    """Our interface, noting each of its decisions on the call in progress."""

    def can_run(self, *call: Any) -> bool | str:
        verdict = interface.can_run(*call)
        if verdict is not True:
            _note(f"declined: {verdict}")
        return verdict

    def should_run(self, *call: Any) -> bool | str:
        verdict = interface.should_run(*call)
        if verdict is not True:
            _note(f"left to networkx: {verdict}")
        return verdict

    def __getattr__(self, name: str) -> Any:
        function = getattr(interface, name)
        if name.startswith("convert_"):
            return function

        def noted(*args: Any, **kwargs: Any) -> Any:
            _note(COMPILED)
            try:
                return function(*args, **kwargs)
            except NotImplementedError as reason:
                _note(f"declined: {reason}")
                raise

        return noted


def _reason_if_not_dispatched(
    dispatcher: Any, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> str:
    """Why networkx runs a call, in case the backend is never asked about it."""
    if BACKEND not in dispatcher.backends:
        return "not covered"
    if kwargs.get("backend") not in (None, BACKEND):
        return f"backend={kwargs['backend']!r} was asked for"
    if changes_its_input(dispatcher, args, kwargs):
        return f"changes its graph, so it needs backend={BACKEND!r}"
    return "the backend is off"


def _install() -> None:
    dispatch, call_ours = dispatcher_class().__call__, LazyFunction.__call__

    def watched_dispatch(dispatcher: Any, /, *args: Any, **kwargs: Any) -> Any:
        if dispatcher.name.endswith("__new__"):  # Making a graph is dispatched too.
            return dispatch(dispatcher, *args, **kwargs)
        call = _Call(dispatcher.__name__, _reason_if_not_dispatched(dispatcher, args, kwargs))
        result = _timed(call, 1, dispatch, dispatcher, *args, **kwargs)
        return _timed_items(call, result) if type(result) is GeneratorType else result

    def watched_lazy(function: LazyFunction, /, *args: Any, **kwargs: Any) -> Any:
        return _timed(_Call(function.__name__, COMPILED), 1, call_ours, function, *args, **kwargs)

    cls: Any
    for cls, watched in ((dispatcher_class(), watched_dispatch), (LazyFunction, watched_lazy)):
        _patches.callback(setattr, cls, "__call__", cls.__call__)
        cls.__call__ = watched
    loaded_backends()[BACKEND] = _WatchedBackend()
    _patches.callback(loaded_backends().update, {BACKEND: interface})


@contextmanager
def observing(listener: Listener) -> Iterator[None]:
    """Tell `listener` of every networkx call, on any thread, that ends inside the block."""
    with _lock:
        if not _listeners:
            _install()
        _listeners.append(listener)
    try:
        yield
    finally:
        with _lock:
            _listeners.remove(listener)
            if not _listeners:
                _patches.close()
