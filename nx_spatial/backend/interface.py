"""The backend, as the dispatcher of networkx sees it: one attribute for each function we run.

A function's module is imported when the dispatcher first asks for it. If what we rely on in
networkx has moved, the backend has no functions, and networkx runs them all.
"""

import warnings
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

import networkx as nx

from nx_spatial._catalog import IMPLEMENTED
from nx_spatial.compat.versions import DISPATCH_NAMES
from nx_spatial.core.graph.cache import cache_entry
from nx_spatial.core.graph.internals import check_assumptions, dispatcher_of

if TYPE_CHECKING:
    from nx_spatial.backend.dispatch_check import DispatchCheck

_OUR_NAMES = {DISPATCH_NAMES.get(name, name): name for name in IMPLEMENTED}
_checks: dict[str, "DispatchCheck"] = {}


@cache
def networkx_fits() -> bool:
    """Whether the private names that we read are as we expect. If not, it warns once."""
    try:
        check_assumptions()
    except (AttributeError, KeyError, TypeError) as error:
        warnings.warn(
            f"the spatial backend does not fit networkx {nx.__version__} ({error}), "
            "so networkx runs every function itself",
            RuntimeWarning,
            stacklevel=2,
        )
        return False
    return True


def __getattr__(name: str) -> Callable[..., Any]:
    if not (name in _OUR_NAMES and networkx_fits() and (dispatcher := dispatcher_of(name))):
        raise AttributeError(name)
    from nx_spatial.backend.dispatch_check import DispatchCheck
    from nx_spatial.core.registry import IMPLEMENTATIONS

    import_module(IMPLEMENTED[_OUR_NAMES[name]][0])
    implementation = IMPLEMENTATIONS[_OUR_NAMES[name]]
    _checks[name] = DispatchCheck(implementation, dispatcher.orig_func, dispatcher)
    globals()[name] = implementation.function
    return implementation.function


def covers(name: str) -> bool:
    """Whether we have a version of the function that the dispatcher knows by this name."""
    return name in _OUR_NAMES


def check_of(name: str) -> "DispatchCheck":
    """The checks of a function that we cover. The first use imports its module."""
    if name not in _checks:
        __getattr__(name)
    return _checks[name]


def can_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    """True, or why this call cannot be ours."""
    return check_of(name).can_run(args, kwargs)


def should_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    """True, or why networkx would be faster."""
    return check_of(name).should_run(args, kwargs)


def convert_from_nx(G: nx.Graph, *args: Any, **kwargs: Any) -> nx.Graph:
    """G itself: each function reads as much of it as it needs, when it needs it."""
    cache_entry(G)
    return G


def convert_to_nx(result: Any, *, name: str | None = None) -> Any:
    """Our results are networkx's own types already."""
    return result
