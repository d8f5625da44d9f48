"""The settings in ``nx.config.backends.spatial``. Imported inside ``import networkx``."""

import os
from typing import Any

import networkx as nx
from networkx.utils.configs import Config

BACKEND = "spatial"


class Settings(Config):
    """Settings of the spatial backend.

    Parameters
    ----------
    threads : int or None
        The most threads that one call uses. None means every CPU that the process may use.
    progress : bool or None
        Whether long calls show a progress bar. None means only in a terminal or a notebook.
    force : bool
        Run compiled even where networkx would be faster. For tests.
    """

    threads: int | None = None
    progress: bool | None = None
    force: bool = False

    def _on_setattr(self, key: str, value: Any) -> Any:
        if key == "threads":
            if value is not None and (not hasattr(value, "__index__") or value < 1):
                raise ValueError(f"threads must be a positive integer or None, not {value!r}")
        elif not isinstance(value, bool) and (key, value) != ("progress", None):
            raise TypeError(f"{key} must be True or False, not {value!r}")
        return value


def settings() -> Settings:
    """The settings now in force."""
    return nx.config.backends.spatial


def thread_count() -> int:
    """How many threads a large call uses."""
    if (threads := settings().threads) is not None:
        return int(threads)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
