"""Decides, in constant time, whether a call of one function is ours."""

import inspect
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import networkx as nx

from _nx_spatial.bridge.routing import Conditions
from nx_spatial.compat.guard import qualified_name, why_left_out
from nx_spatial.core.graph.internals import (
    VIEW_ATTRIBUTE,
    has_standard_readers,
    may_hide_one_end,
    merges_directions,
)
from nx_spatial.core.registry import Implementation
from nx_spatial.core.runtime.settings import settings

_PLAIN = frozenset({nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph})
_VIEWS = frozenset(
    cls
    for cls in vars(nx.reportviews).values()
    if isinstance(cls, type) and cls.__module__ == nx.reportviews.__name__
)
_OVERRIDES = "a class that overrides what the patch depends on"
_OPAQUE = "a graph class that overrides how it is read"
_ONE_END = "the view's edge filter may treat the two ends of an edge differently"


class DispatchCheck:
    """The checks for one function, prepared once.

    `theirs` is networkx's code for it, and `dispatcher` is None if networkx does not dispatch it.
    """

    def __init__(self, implementation: Implementation, theirs: Any, dispatcher: Any = None) -> None:
        self.function = implementation.function
        self.prefer_networkx = implementation.prefer_networkx
        self.left_out = why_left_out(qualified_name(theirs))
        if not (self.left_out or _accepts_all_of(self.function, theirs)):
            self.left_out = "this version of networkx has other parameters"
        parameters = inspect.signature(theirs).parameters
        takes_any = any(p.kind is p.VAR_KEYWORD for p in parameters.values())
        self.keywords = None if takes_any else frozenset(parameters)

        tests = []
        if dispatcher is not None:
            for name, index in dispatcher.graphs.items():
                test = _any_is_opaque if name in dispatcher.list_graphs else _is_opaque
                exempt = _PLAIN | ({type(None)} if name in dispatcher.optional_graphs else set())
                tests += [_condition(index, name, test, _OPAQUE, exempt)]
        elif (first := next(iter(parameters), "")) in ("self", "G"):
            overrides = partial(_overrides, first == "self")
            exempt = _PLAIN | _VIEWS if first == "self" else _PLAIN
            tests += [_condition(0, first, overrides, _OVERRIDES, exempt)]
        names = list(inspect.signature(self.function).parameters)
        tests += [
            _condition(names.index(limit.parameter), limit.parameter, limit.applies, limit.reason)
            for limit in implementation.limits
            if limit.parameter is not None
        ]
        self.limits = Conditions(tests)
        one_end = _condition(0, "G", may_hide_one_end, _ONE_END)
        self.cautions = Conditions([one_end] if implementation.trusts_symmetry else [])

    def can_run(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
        """True, or why the call cannot be ours."""
        return self.left_out or self.limits.reason(tuple(args), kwargs) or True

    def should_run(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
        """True, or why networkx had better run it."""
        if reason := self.cautions.reason(tuple(args), kwargs):
            return reason
        if self.prefer_networkx is None or settings().force:
            return True
        return self.prefer_networkx(*args, **kwargs) or True


def _condition(
    index: int,
    name: str,
    test: Callable[[Any], bool],
    reason: str,
    exempt: frozenset[type] = frozenset(),
) -> tuple[Any, ...]:
    """An entry of `Conditions`."""
    views_only = test in (may_hide_one_end, merges_directions)
    return index, name, exempt, test, reason, VIEW_ATTRIBUTE if views_only else None


def _is_opaque(G: Any) -> bool:
    return not has_standard_readers(G.__class__)


def _any_is_opaque(graphs: Any) -> bool:
    return any(map(_is_opaque, graphs))


def _overrides(is_method: bool, value: Any) -> bool:
    return _class_overrides(is_method, value.__class__)


@lru_cache(maxsize=1024)
def _class_overrides(is_method: bool, cls: type) -> bool:
    """Whether the first argument of a patch is of a class that it must leave to networkx."""
    if is_method and not issubclass(cls, nx.Graph):  # A view, which must be networkx's own.
        return cls.__module__.rpartition(".")[0] != "networkx.classes"
    return not has_standard_readers(cls) or getattr(cls, "__networkx_backend__", None) != "networkx"


def _accepts_all_of(ours: Callable[..., Any], theirs: Callable[..., Any]) -> bool:
    """Whether we take every parameter of the installed networkx, each in its position."""
    names = list(inspect.signature(ours).parameters)
    return all(
        name in (names if parameter.kind is parameter.KEYWORD_ONLY else names[index : index + 1])
        for index, (name, parameter) in enumerate(inspect.signature(theirs).parameters.items())
        if (index, name) != (0, "self")
    )
