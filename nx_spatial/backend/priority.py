"""Switches the priorities and the patches. May be imported inside ``import networkx``."""

import os
import threading
import weakref
from contextlib import AbstractContextManager
from itertools import count

import networkx as nx

from nx_spatial.core.runtime.settings import BACKEND

# networkx keeps a separate priority list for the functions that return a graph.
_LISTS = ("algos", "generators")

#: Held while the priorities or the patches change.
switching = threading.RLock()
_patched = False
_serials = count()
#: The switches that a block may yet undo, oldest first.
_switches: "weakref.WeakValueDictionary[int, Switch]" = weakref.WeakValueDictionary()

# A child must not inherit the lock from a thread that it lacks.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=switching.acquire,
        after_in_parent=switching.release,
        after_in_child=switching.release,
    )


def _set_patched(on: bool) -> None:
    global _patched
    if on or _patched:
        from nx_spatial.backend.patches import set_patched

        _patched = True  # If it is interrupted, the next switch still undoes what was applied.
        set_patched(on)
        _patched = on


class Switch(AbstractContextManager[None]):
    """A change of the priorities and patches, made at once and undone as a ``with`` block ends.

    Blocks on several threads or tasks end in any order. The newest one that is open decides, and
    the last to end puts back what held before the first.
    """

    def __init__(self, on: bool, patch: bool) -> None:
        self._thread, self._entered = threading.get_ident(), False
        with switching:
            priority = nx.config.backend_priority
            self._before = {name: list(priority[name]) for name in _LISTS}
            self._was_patched = _patched
            _set_patched(patch)
            self._serial = next(_serials)
            _switches[self._serial] = self
            for name, backends in self._before.items():
                others = [other for other in backends if other != BACKEND]
                priority[name] = [BACKEND, *others] if on else others

    def __enter__(self) -> None:
        self._entered = True

    def __exit__(self, *exception: object) -> None:
        with switching:
            _switches.pop(self._serial, None)
            for serial, later in _switches.items():
                # Another thread may be between making its switch and entering the block.
                if serial > self._serial and (later._entered or later._thread != self._thread):
                    later._before, later._was_patched = self._before, self._was_patched
                    return
            for name, backends in self._before.items():
                nx.config.backend_priority[name] = backends
            _set_patched(self._was_patched)

    def __repr__(self) -> str:
        state = "on" if BACKEND in nx.config.backend_priority.algos else "off"
        return f"<the spatial backend is {state}>"
