"""The setting in which a user's function chooses the next edge to remove.

Whoever asks for the backend by name wants it for the betweenness calls that take the time. The
priorities of networkx belong to the whole process, so the general ones are left alone. Those calls
get a priority of their own for a while, which differs from the general one only where an edge is
being chosen.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import networkx as nx

from nx_spatial.algorithms.centrality.betweenness import choosing_an_edge
from nx_spatial.core.settings import BACKEND
from nx_spatial.core.versions import DISPATCH_NAMES

_MEASURES = [
    DISPATCH_NAMES.get(prefix + name, prefix + name)
    for prefix in ("", "edge_")
    for name in (
        "betweenness_centrality",
        "betweenness_centrality_subset",
        "current_flow_betweenness_centrality",
        "load_centrality",
    )
]


class _Priority(list[str]):
    """As a context, which several threads may be in, the priority of measures that have none."""

    _lock = threading.Lock()
    _users = 0

    def __iter__(self) -> Iterator[str]:
        if choosing_an_edge.get():
            yield BACKEND
        yield from nx.config.backend_priority.algos

    def __enter__(self) -> None:
        priorities = nx.config.backend_priority
        with self._lock:
            self._users += 1
            if BACKEND not in priorities.algos:
                given = vars(priorities)  # Checking each would take longer than a small level.
                for name in _MEASURES:
                    given.setdefault(name, self)

    def __exit__(self, *exception: object) -> None:
        given = vars(nx.config.backend_priority)
        with self._lock:
            self._users -= 1
            if not self._users:
                for name in _MEASURES:
                    if given.get(name) is self:
                        del given[name]


_priority = _Priority()


@contextmanager
def choosing_edges() -> Iterator[None]:
    """On this thread, betweenness is compiled, and its greatest edge is the one networkx finds."""
    before = choosing_an_edge.set(True)
    try:
        with _priority:
            yield
    finally:
        choosing_an_edge.reset(before)
