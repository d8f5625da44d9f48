"""The table of everything in networkx that `enable` replaces.

There are two kinds of patch. One stands in for the dispatcher's ``__call__``, and sends each
dispatched function straight to us or to networkx's own code. The others are the functions and
methods that are registered with `replaces`. These keep their identity and get new code, so a patch
also reaches the references that were taken before it, and pickles and `inspect` see no change.

It may be imported inside ``import networkx``, and imports neither NumPy nor any of our algorithms.
"""

import inspect
import logging
import sys
from collections.abc import Callable
from functools import cache, partial, reduce, update_wrapper
from importlib import import_module
from types import FunctionType
from typing import Any, NamedTuple

import networkx as nx

from _nx_spatial.bridge.routing import Dispatched, Route, Router
from nx_spatial._catalog import REPLACED
from nx_spatial.backend import interface
from nx_spatial.backend.loading import is_worth_loading
from nx_spatial.backend.priority import switching
from nx_spatial.backend.trampoline import trampoline
from nx_spatial.compat.guard import DISPATCHER, why_left_out
from nx_spatial.core.graph.internals import (
    changes_its_input,
    dispatcher_class,
    installed_backends,
    priority_kind,
)
from nx_spatial.core.originals import original
from nx_spatial.core.runtime.settings import BACKEND, settings


class Patch(NamedTuple):
    """An attribute of one of networkx's objects, with networkx's value and ours."""

    owner: Any
    attribute: str
    theirs: Any
    ours: Any

    def set(self, on: bool) -> None:
        """Apply or undo it. A value that another library has put there is left alone."""
        old, new = (self.theirs, self.ours) if on else (self.ours, self.theirs)
        if getattr(self.owner, self.attribute) is old:
            setattr(self.owner, self.attribute, new)


#: The `id` of each code object that hands a replaced function's calls to its route.
TRAMPOLINES: set[int] = set()

#: The patch for each entry of `REPLACED`, made when it is first applied.
_replacements: dict[str, Patch] = {}
_wanted = {"patched": False, "watched": False}


def set_patched(on: bool) -> None:
    """Apply all the patches, or undo them."""
    with switching:
        _wanted["patched"] = on = on and interface.networkx_fits()
        for name in REPLACED if on else ():
            if name not in _replacements and (found := find(name)):
                _replacements[name] = _replacement(name, *found)
        for patch in _replacements.values():
            patch.set(on)
        _update_dispatcher()


def set_watched(on: bool) -> None:
    """Have dispatched calls pass through the router even without the patches, for a report."""
    with switching:
        _wanted["watched"] = on and interface.networkx_fits()
        _update_dispatcher()


def _update_dispatcher() -> None:
    if any(_wanted.values()) or _dispatcher_patch.cache_info().currsize:
        patch = _dispatcher_patch()
        patch.ours.direct = _wanted["patched"] and why_left_out(DISPATCHER) is None
        patch.set(patch.ours.direct or _wanted["watched"])


@cache
def _dispatcher_patch() -> Patch:
    cls = dispatcher_class()
    logger = logging.getLogger(cls.__module__)
    router = Router(nx, BACKEND, installed_backends(), logger, _describe, _why_not_asked)
    router.dispatch = cls.__call__
    return Patch(cls, "__call__", router.dispatch, router)


def _describe(router: Router, dispatcher: Any) -> Dispatched:
    name, route = dispatcher.name, None
    if interface.covers(name):
        load = partial(interface.check_of, name)
        route = _route(dispatcher.__name__, dispatcher.orig_func, load)
    graphs = [(index, g, g in dispatcher.list_graphs) for g, index in dispatcher.graphs.items()]
    return Dispatched(router, dispatcher, priority_kind(dispatcher), graphs, route)


def _why_not_asked(dispatcher: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
    """Why networkx runs a call that goes through its dispatcher, if we never hear of the call."""
    if BACKEND not in dispatcher.backends:
        return "not covered"
    if kwargs.get("backend") not in (None, BACKEND):
        return f"backend={kwargs['backend']!r} was asked for"
    if changes_its_input(dispatcher, args, kwargs):
        return f"changes its graph, so it needs the patches or backend={BACKEND!r}"
    return "the backend is off"


def _route(name: str, theirs: Callable[..., Any], load: Callable[[], Any]) -> Route:
    def load_if_worth_it(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        return load() if is_worth_loading(name, args, kwargs) else None

    return Route(name, theirs, load_if_worth_it, lambda: settings().force)


def find(name: str) -> tuple[Any, FunctionType] | None:
    """The module or class that holds an entry of `REPLACED`, and the function, undecorated.

    It is None if networkx lacks it, or another library has put a function of its own there.
    """
    module, _, path = name.partition(":")
    *classes, attribute = path.split(".")
    try:
        owner = reduce(getattr, classes, sys.modules[module])
        function = inspect.unwrap(vars(owner)[attribute])
    except (AttributeError, KeyError):
        return None
    is_theirs = type(function) is FunctionType and function.__globals__["__name__"] == module
    return (owner, function) if is_theirs else None


def _replacement(name: str, owner: Any, function: FunctionType) -> Patch:
    theirs = original(function)
    route = _route(function.__qualname__, theirs, partial(_load_replacement, name, function))
    lazy = inspect.isgeneratorfunction(function)
    # Passing each item through one more generator would slow the loops over a view, and Python
    # keeps a generator function from taking plain code. So such a method is replaced on its class.
    on_class = lazy and vars(owner).get(function.__name__) is function and isinstance(owner, type)
    code = trampoline(theirs.__code__, route, lazy and not on_class)
    TRAMPOLINES.add(id(code))
    if not on_class:
        return Patch(function, "__code__", theirs.__code__, code)
    method = FunctionType(code, function.__globals__, None, theirs.__defaults__, theirs.__closure__)
    method.__kwdefaults__ = theirs.__kwdefaults__
    return Patch(owner, function.__name__, function, update_wrapper(method, function))


def _load_replacement(name: str, function: FunctionType) -> Any:
    from nx_spatial.backend.dispatch_check import DispatchCheck
    from nx_spatial.core.registry import REPLACEMENTS

    module, registered_as = REPLACED[name]
    import_module(module)
    return DispatchCheck(REPLACEMENTS[registered_as], function)
