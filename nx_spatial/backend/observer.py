"""Watches a program: which of networkx's functions it calls, for how long, and who runs them.

The router counts and times the calls that pass through it, and a sampler finds the rest. Both keep
running totals for as long as anyone is watching, so a report is the difference of two readings.
"""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

from _nx_spatial.bridge.routing import COMPILED, note, set_timing, tallies, timed
from nx_spatial.backend import interface
from nx_spatial.backend.lazy_function import LazyFunction
from nx_spatial.backend.patches import set_watched
from nx_spatial.backend.sampler import ON_OUR_BEHALF, Key, Sampler
from nx_spatial.core.graph.internals import loaded_backends
from nx_spatial.core.runtime.settings import BACKEND

_samplers: list[Sampler] = []  # The running one, once for each watcher.
_undo = ExitStack()
_lock = threading.RLock()


class Reading(NamedTuple):
    """The running totals at one moment."""

    calls: dict[Key, int]
    timed: dict[Key, float]
    sampled: dict[Key, float]
    borrowed: dict[str, float]

    def since(self, start: "Reading") -> dict[Key, tuple[int, float]]:
        """The calls and seconds of each row between an earlier reading and this one."""
        pairs: Iterator[tuple[Any, Any]] = zip(self, start, strict=True)
        calls, seconds, sampled, borrowed = (
            {key: value - old.get(key, 0) for key, value in new.items() if value != old.get(key, 0)}
            for new, old in pairs
        )
        for name, estimate in borrowed.items():
            if (name, COMPILED) in seconds:
                theirs = min(estimate, seconds[name, COMPILED])
                seconds[name, COMPILED] -= theirs
                seconds[name, ON_OUR_BEHALF] = theirs
        return {
            key: (max(calls.get(key, 0), 0), seconds.get(key, 0.0) + sampled.get(key, 0.0))
            for key in calls | seconds | sampled
        }


def _read(sampler: Sampler) -> Reading:
    found = [tally for ways in list(tallies.values()) for tally in list(ways.values())]
    return Reading(
        {(tally.function, tally.how): tally.calls for tally in found},
        {(tally.function, tally.how): tally.seconds for tally in found},
        dict(sampler.seconds),
        dict(sampler.borrowed),
    )


class _WatchedBackend:
    """Our interface, noting each of its decisions on the call in progress."""

    def can_run(self, *call: Any) -> bool | str:
        verdict = interface.can_run(*call)
        if verdict is not True:
            note(f"declined: {verdict}")
        return verdict

    def should_run(self, *call: Any) -> bool | str:
        verdict = interface.should_run(*call)
        if verdict is not True:
            note(f"left to networkx: {verdict}")
        return verdict

    def __getattr__(self, name: str) -> Any:
        function = getattr(interface, name)
        if name.startswith("convert_"):
            return function

        def noted(*args: Any, **kwargs: Any) -> Any:
            note(COMPILED)
            try:
                return function(*args, **kwargs)
            except NotImplementedError as reason:
                note(f"declined: {reason}")
                raise

        return noted


def _start() -> Sampler:
    def timed_call(function: LazyFunction, /, *args: Any, **kwargs: Any) -> Any:
        return timed(function.__name__, COMPILED, function.__wrapped__, args, kwargs)

    _undo.callback(setattr, LazyFunction, "__call__", LazyFunction.__call__)
    LazyFunction.__call__ = timed_call  # type: ignore[method-assign, assignment]
    _undo.callback(loaded_backends().update, {BACKEND: interface})
    loaded_backends()[BACKEND] = _WatchedBackend()
    for switch in (set_watched, set_timing):
        _undo.callback(switch, False)
        switch(True)
    sampler, process = Sampler(), os.getpid()
    sampler.start()
    _undo.callback(lambda: sampler.stop(wait=os.getpid() == process))
    return sampler


@contextmanager
def observing() -> Iterator[Callable[[], Reading]]:
    """Watch every thread for the length of the block. It gives the function that takes readings."""
    with _lock:
        sampler = _samplers[0] if _samplers else _start()
        _samplers.append(sampler)
    try:
        yield lambda: _read(sampler)
    finally:
        with _lock:
            _samplers.pop()
            if not _samplers:
                _undo.close()
