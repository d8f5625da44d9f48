"""The settings in ``nx.config.backends.spatial``. Imported inside ``import networkx``."""

import os
from functools import cache
from typing import Any

import networkx as nx
from networkx.utils.configs import Config

BACKEND = "spatial"


class Settings(Config):
    """Settings of the spatial backend.

    Parameters
    ----------
    threads : int or None
        The most threads that one call uses. None means ``NX_SPATIAL_THREADS`` if that is set, and
        otherwise every CPU that the process may use, within a container's quota and
        ``OMP_NUM_THREADS``.
    executor : Dask client, process pool or None
        The processes over which long all-sources jobs are spread. None means threads alone.
    progress : bool or None
        Whether long calls show a progress bar. None means only in a terminal or a notebook.
    force : bool
        Run compiled even where networkx would be faster. For tests.
    """

    threads: int | None = None
    executor: Any = None
    progress: bool | None = None
    force: bool = False

    def _on_setattr(self, key: str, value: Any) -> Any:
        if key == "threads":
            if value is not None and (not hasattr(value, "__index__") or value < 1):
                raise ValueError(f"threads must be a positive integer or None, not {value!r}")
        elif key == "executor":
            if value is not None:
                _check_executor(value)
        elif not isinstance(value, bool) and (key, value) != ("progress", None):
            raise TypeError(f"{key} must be True or False, not {value!r}")
        return value


def _check_executor(executor: Any) -> None:
    from concurrent.futures import ThreadPoolExecutor

    if not hasattr(executor, "submit") or isinstance(executor, ThreadPoolExecutor | type):
        raise TypeError(
            "executor must be a Dask client or a process pool, such as ProcessPoolExecutor(4), "
            f"not {executor!r}; the setting `threads` gives the number of threads"
        )
    _forget_executor_after_fork()


@cache
def _forget_executor_after_fork() -> None:
    """A forked child would wait for ever on its copy of the parent's executor."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: setattr(settings(), "executor", None))


def settings() -> Settings:
    """The settings now in force."""
    return nx.config.backends.spatial


def thread_count() -> int:
    """How many threads a large call uses."""
    if (threads := settings().threads) is not None:
        return int(threads)
    if text := os.environ.get("NX_SPATIAL_THREADS", "").strip():
        if not (threads := _count_in(text)):
            raise ValueError(f"NX_SPATIAL_THREADS must be a positive integer, not {text!r}")
        return threads
    # OpenMP takes a list, with one count for each level of nesting, and ignores what is invalid.
    openmp = _count_in(os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip())
    return min(filter(None, (_usable_cpus() or 1, _cpu_quota(), openmp)))


def _count_in(text: str) -> int | None:
    return int(text) if text.isdecimal() else None


def _usable_cpus() -> int | None:
    if hasattr(os, "process_cpu_count"):  # From Python 3.13. It follows PYTHON_CPU_COUNT.
        return os.process_cpu_count()
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count()


@cache
def _cpu_quota() -> int | None:
    from nx_spatial.core.runtime.cgroups import cpu_quota
    from nx_spatial.core.runtime.unstoppable import shielded

    return shielded(cpu_quota)
