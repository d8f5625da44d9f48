"""Edits networkx's lists of backend priorities. May be imported inside ``import networkx``."""

import os
import threading
import weakref
from contextlib import AbstractContextManager
from itertools import count

import networkx as nx

from nx_spatial.core.runtime.settings import BACKEND

# networkx keeps a separate priority list for the functions that return a graph.
_LISTS = ("algos", "generators")

_lock = threading.RLock()
_serials = count()
#: The switches that a block may yet undo, oldest first.
_switches: "weakref.WeakValueDictionary[int, Switch]" = weakref.WeakValueDictionary()

# A child must not inherit the lock from a thread that it lacks.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


class Switch(AbstractContextManager[None]):
    """A change of the priorities, made at once, and undone at the end of a ``with`` block.

    Blocks on several threads or tasks end in any order. The newest one that is open decides, and
    the last to end puts back what held before the first.
    """

    def __init__(self, on: bool) -> None:
        self._thread, self._entered = threading.get_ident(), False
        with _lock:
            priority = nx.config.backend_priority
            self._before = {name: list(priority[name]) for name in _LISTS}
            self._serial = next(_serials)
            _switches[self._serial] = self
            for name, backends in self._before.items():
                others = [other for other in backends if other != BACKEND]
                priority[name] = [BACKEND, *others] if on else others

    def __enter__(self) -> None:
        self._entered = True

    def __exit__(self, *exception: object) -> None:
        with _lock:
            _switches.pop(self._serial, None)
            for serial, later in _switches.items():
                # Another thread may be between making its switch and entering the block.
                if serial > self._serial and (later._entered or later._thread != self._thread):
                    later._before = self._before
                    return
            for name, backends in self._before.items():
                nx.config.backend_priority[name] = backends

    def __repr__(self) -> str:
        state = "on" if BACKEND in nx.config.backend_priority.algos else "off"
        return f"<the spatial backend is {state}>"
