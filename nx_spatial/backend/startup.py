"""Acts on the environment variables as ``import networkx`` ends.

networkx asks for our description before it has a configuration, and offers no later hook. Setting
its priority variables instead would break every child process that lacks the plugin. So an import
hook waits for its last subpackage, and then removes itself.
"""

import atexit
import os
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import ExitStack
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from nx_spatial.environment import ANY_PROCESS, ENABLE, REPORT_START, REPORTING_PROCESS

_LAST_SUBPACKAGE = "networkx.drawing"
_YES, _NO = ("1", "true", "yes", "on"), ("", "0", "false", "no", "off")


class _AfterImport:
    """A finder and loader that calls `action` once the module `name` has been executed."""

    def __init__(self, name: str, action: Callable[[], None]) -> None:
        self._name, self._action = name, action
        self._loader: Any = None

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name == self._name:
            for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
                if hasattr(finder, "find_spec") and (spec := finder.find_spec(name, path, target)):
                    self._loader, spec.loader = spec.loader, self  # type: ignore[assignment]
                    return spec
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return self._loader.create_module(spec)

    def exec_module(self, module: Any) -> None:
        sys.meta_path.remove(self)
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        self._action()


def follow_environment() -> None:
    """Arrange for the backend to come on, if `ENABLE` says so. Call it inside the import."""
    value = os.environ.get(ENABLE, "")
    if value.strip().lower() in _YES:
        if _LAST_SUBPACKAGE not in sys.modules:
            sys.meta_path.insert(0, _AfterImport(_LAST_SUBPACKAGE, _start))
    elif value.strip().lower() not in _NO:
        message = f"{ENABLE} must be 1 or 0, not {value!r}, so it is ignored"
        warnings.warn(message, RuntimeWarning, stacklevel=2)


def _start() -> None:
    from nx_spatial.backend.priority import Switch

    Switch(on=True, patch=True)
    started = os.environ.pop(REPORT_START, None)
    if os.environ.pop(REPORTING_PROCESS, None) in (str(os.getpid()), ANY_PROCESS):
        _report_at_exit(max(time.time() - float(started), 0.0) if started else 0.0)


def _report_at_exit(earlier_seconds: float) -> None:
    """At exit, the table comes after any traceback, and after the script's own threads end."""
    from nx_spatial.backend.table import recording

    watching, process = ExitStack(), os.getpid()
    seen = watching.enter_context(recording(earlier_seconds))

    @atexit.register
    def show() -> None:
        watching.close()
        if os.getpid() == process:  # A forked child inherits exit handlers.
            print(seen, file=sys.stderr)
