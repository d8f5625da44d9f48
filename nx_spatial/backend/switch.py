"""Turns the backend on and off for the whole process."""

from contextlib import AbstractContextManager

import networkx as nx

from nx_spatial.core.registry import exports
from nx_spatial.core.settings import BACKEND

# networkx keeps a separate priority list for the functions that return a graph.
_LISTS = ("algos", "generators")


class _Restorer(AbstractContextManager[None]):
    """Puts back, on exit, the priorities that held when it was made."""

    def __init__(self) -> None:
        self._before = {name: list(nx.config.backend_priority[name]) for name in _LISTS}

    def __enter__(self) -> None:
        return None

    def __exit__(self, *exception: object) -> None:
        for name, backends in self._before.items():
            nx.config.backend_priority[name] = backends

    def __repr__(self) -> str:
        state = "on" if BACKEND in nx.config.backend_priority.algos else "off"
        return f"<the spatial backend is {state}>"


def _put_first(first: list[str]) -> _Restorer:
    restorer = _Restorer()
    priority = nx.config.backend_priority
    for name in _LISTS:
        priority[name] = first + [other for other in priority[name] if other != BACKEND]
    return restorer


@exports
def enable() -> AbstractContextManager[None]:
    """Run every networkx call that the backend covers on it, other libraries' calls too.

    It takes effect at once. Used in a ``with`` statement, it lasts until the block ends.

    Examples
    --------
    >>> import networkx as nx, nx_spatial
    >>> with nx_spatial.enable():
    ...     nx.config.backend_priority.algos[0]
    'spatial'
    """
    return _put_first([BACKEND])


@exports
def disable() -> AbstractContextManager[None]:
    """Undo `enable`, for good or, in a ``with`` statement, until the block ends."""
    return _put_first([])
