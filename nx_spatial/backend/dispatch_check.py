"""Decides, in constant time, whether a call of one function is ours."""

import inspect
from collections.abc import Callable
from typing import Any

from nx_spatial.compat.guard import qualified_name, why_left_out
from nx_spatial.core.graph.internals import has_standard_readers, may_hide_one_end
from nx_spatial.core.registry import Implementation
from nx_spatial.core.runtime.settings import settings


class DispatchCheck:
    """The checks for one function, prepared once."""

    def __init__(self, implementation: Implementation, dispatcher: Any) -> None:
        self._prefer_networkx = implementation.prefer_networkx
        self._trusts_symmetry = implementation.trusts_symmetry
        self._left_out = why_left_out(qualified_name(dispatcher))
        if not (self._left_out or _accepts_all_of(implementation.function, dispatcher.orig_func)):
            self._left_out = "this version of networkx has other parameters"
        names = list(inspect.signature(implementation.function).parameters)
        self._checks: list[tuple[int, str, Callable[[Any], bool], str]] = [
            (index, name, _is_opaque, "a graph class that overrides how it is read")
            for name, index in dispatcher.graphs.items()
        ]
        self._checks += [
            (names.index(limit.parameter), limit.parameter, limit.applies, limit.reason)
            for limit in implementation.limits
            if limit.parameter is not None
        ]

    def can_run(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
        """True, or why the call cannot be ours."""
        if self._left_out:
            return self._left_out
        for index, parameter, applies, reason in self._checks:
            if index < len(args):
                if applies(args[index]):
                    return reason
            elif parameter in kwargs and applies(kwargs[parameter]):
                return reason
        return True

    def should_run(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
        """True, or why networkx had better run it."""
        if self._trusts_symmetry and may_hide_one_end(args[0] if args else kwargs["G"]):
            return "the view's edge filter may treat the two ends of an edge differently"
        if self._prefer_networkx is None or settings().force:
            return True
        return self._prefer_networkx(*args, **kwargs) or True


def _is_opaque(G: Any) -> bool:
    return G is not None and not has_standard_readers(G.__class__)


def _accepts_all_of(ours: Callable[..., Any], theirs: Callable[..., Any]) -> bool:
    """Whether we take every parameter of the installed networkx, each in its position."""
    names = list(inspect.signature(ours).parameters)
    return all(
        name in (names if parameter.kind is parameter.KEYWORD_ONLY else names[index : index + 1])
        for index, (name, parameter) in enumerate(inspect.signature(theirs).parameters.items())
    )
