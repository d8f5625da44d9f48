"""The decorators that register functions. The catalog and the coverage table come from them."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

import networkx as nx

from _nx_spatial.base.errors import Declined as Declined
from nx_spatial.core.graph.internals import merges_directions
from nx_spatial.core.runtime.settings import BACKEND

F = TypeVar("F", bound=Callable[..., Any])


class Limit(NamedTuple):
    """Input that a function leaves to networkx.

    With a `parameter`, the call is declined before it starts if that argument is given and
    `applies` to it. Otherwise the limit is only listed, and the function raises `Declined` itself.
    """

    reason: str
    parameter: str | None = None
    applies: Callable[[Any], bool] = bool


class Implementation(NamedTuple):
    """A networkx function that we run."""

    function: Callable[..., Any]
    limits: tuple[Limit, ...]
    prefer_networkx: Callable[..., str | None] | None
    trusts_symmetry: bool
    note: str


#: For functions that take an edge's attributes from either end.
MERGED_DIRECTIONS = Limit("an undirected view of a directed graph", "G", merges_directions)

IMPLEMENTATIONS: dict[str, Implementation] = {}
#: By the name that was given to `replaces`.
REPLACEMENTS: dict[str, Implementation] = {}
EXPORTS: dict[str, Any] = {}
PUBLISHED: set[str] = set()


def implements(
    *,
    declines: tuple[Limit, ...] = (),
    prefer_networkx: Callable[..., str | None] | None = None,
    trusts_symmetry: bool = False,
    note: str = "",
) -> Callable[[F], F]:
    """Register a function as the backend's version of the networkx function of the same name.

    Parameters
    ----------
    declines
        What it leaves to networkx.
    prefer_networkx
        Takes the call's arguments as the user gave them, and returns a reason if networkx would be
        faster. Heeded under priority only. It runs on every call, so it must take constant time.
    trusts_symmetry
        It cannot check in time that a view shows each undirected edge from both ends. Under
        priority, a view with an edge filter of the user's then goes to networkx.
    note
        What users should know, for the coverage table and the networkx function's docstring.
    """

    def register(function: F) -> F:
        IMPLEMENTATIONS[function.__name__] = Implementation(
            function, declines, prefer_networkx, trusts_symmetry, note
        )
        return function

    return register


def replaces(
    *names: str,
    declines: tuple[Limit, ...] = (),
    prefer_networkx: Callable[..., str | None] | None = None,
    trusts_symmetry: bool = False,
    note: str = "",
) -> Callable[[F], F]:
    """Register a function as the patch for methods or functions that networkx does not dispatch.

    It takes networkx's parameters, though ``self`` may have any name, and gets every argument,
    defaults included, after networkx's decorators have seen them. To have networkx's own code run
    instead, it raises `Declined` before it has changed or consumed anything. The patch steps aside
    for a subclass that overrides a method that reads a graph.

    Parameters
    ----------
    *names
        Such as ``"networkx.Graph.copy"``. A method is named by the class that defines it.
    declines, prefer_networkx, trusts_symmetry, note
        As for `implements`.
    """

    def register(function: F) -> F:
        entry = Implementation(function, declines, prefer_networkx, trusts_symmetry, note)
        REPLACEMENTS.update(dict.fromkeys(names, entry))
        return function

    return register


def exports(value: F) -> F:
    """Make a function or class available as ``nx_spatial.<name>``."""
    EXPORTS[value.__name__] = value
    return value


def publishes(function: F) -> F:
    """Make a measure or generator of ours available on `nx_spatial` and `networkx`.

    It gains networkx's ``backend`` keyword. There is one implementation, whichever is named.
    """

    @wraps(function)
    def published(*args: Any, backend: str | None = None, **kwargs: Any) -> Any:
        if backend not in (None, BACKEND, "networkx"):
            if backend not in nx.config.backends:
                raise ImportError(f"{backend!r} backend is not installed")
            raise NotImplementedError(f"the {backend!r} backend has no {function.__name__}")
        return function(*args, **kwargs)

    signature = inspect.signature(function)
    keyword = inspect.Parameter("backend", inspect.Parameter.KEYWORD_ONLY, default=None)
    parameters = sorted([*signature.parameters.values(), keyword], key=lambda p: p.kind)
    vars(published)["__signature__"] = signature.replace(parameters=parameters)
    PUBLISHED.add(function.__name__)
    return exports(cast(F, published))
