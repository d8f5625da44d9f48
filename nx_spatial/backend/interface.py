"""The backend, as the dispatcher of networkx sees it: one attribute for each function we run.

A function's module is imported when the dispatcher first asks for it.
"""

import inspect
from collections.abc import Callable
from importlib import import_module
from typing import Any

import networkx as nx

from nx_spatial._catalog import IMPLEMENTED
from nx_spatial.core.cache import slot_of
from nx_spatial.core.internals import dispatcher_of, shows_its_dicts
from nx_spatial.core.registry import IMPLEMENTATIONS, Implementation
from nx_spatial.core.settings import settings
from nx_spatial.core.versions import DISPATCH_NAMES

_OUR_NAMES = {DISPATCH_NAMES.get(name, name): name for name in IMPLEMENTED}


class _Door:
    """Decides, in constant time, whether a call is ours."""

    def __init__(self, implementation: Implementation, dispatcher: Any) -> None:
        self.defers = implementation.defers
        self.fits = _accepts_all_of(implementation.function, dispatcher.orig_func)
        names = list(inspect.signature(implementation.function).parameters)
        self.checks: list[tuple[int, str, Callable[[Any], bool], str]] = [
            (place, name, _is_opaque, "a graph class that overrides how it is read")
            for name, place in dispatcher.graphs.items()
        ]
        self.checks += [
            (names.index(limit.parameter), limit.parameter, limit.applies, limit.reason)
            for limit in implementation.limits
            if limit.parameter is not None
        ]


def _is_opaque(G: Any) -> bool:
    return G is not None and not shows_its_dicts(G.__class__)


def _accepts_all_of(ours: Callable[..., Any], theirs: Callable[..., Any]) -> bool:
    """Whether we take every parameter of the installed networkx, each in its place."""
    names = list(inspect.signature(ours).parameters)
    return all(
        name in (names if parameter.kind is parameter.KEYWORD_ONLY else names[place : place + 1])
        for place, (name, parameter) in enumerate(inspect.signature(theirs).parameters.items())
    )


_doors: dict[str, _Door] = {}


def __getattr__(name: str) -> Callable[..., Any]:
    if name not in _OUR_NAMES or (dispatcher := dispatcher_of(name)) is None:
        raise AttributeError(name)
    import_module(IMPLEMENTED[_OUR_NAMES[name]][0])
    implementation = IMPLEMENTATIONS[_OUR_NAMES[name]]
    _doors[name] = _Door(implementation, dispatcher)
    globals()[name] = implementation.function
    return implementation.function


def _door(name: str) -> _Door:
    __getattr__(name)
    return _doors[name]


def can_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    """True, or why this call cannot be ours."""
    door = _doors.get(name) or _door(name)
    if not door.fits:
        return "this version of networkx has other parameters"
    for place, parameter, applies, reason in door.checks:
        if place < len(args):
            if applies(args[place]):
                return reason
        elif parameter in kwargs and applies(kwargs[parameter]):
            return reason
    return True


def should_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    """True, or why networkx would be faster."""
    defers = (_doors.get(name) or _door(name)).defers
    if defers is None or settings().force:
        return True
    return defers(*args, **kwargs) or True


def convert_from_nx(G: nx.Graph, *args: Any, **kwargs: Any) -> nx.Graph:
    """G itself: each function reads as much of it as it needs, when it needs it."""
    slot_of(G)
    return G


def convert_to_nx(result: Any, *, name: str | None = None) -> Any:
    """Our results are networkx's own types already."""
    return result
